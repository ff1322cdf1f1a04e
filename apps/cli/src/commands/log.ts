import { setTimeout as sleep } from 'node:timers/promises';
import { InvalidArgumentError, type Command } from 'commander';
import { isRequestType, outcomeSchemas } from '#events';
import { ExplainedError } from '#platform';
import { eventLine } from '../operator/event-line.js';
import { parsePosition } from '../operator/position.js';
import { withDatabase, type DatabaseAccess } from '../operator/with-database.js';
import { demoOption, type HomeOption } from '../terminal/home-option.js';

const POLL_EVERY_MS = 250;

interface Options extends HomeOption {
  follow?: boolean;
  workspace?: string;
  type?: string;
  after: number;
  json?: boolean;
}

function parseType(type: string): string {
  if (isRequestType(type) || Object.hasOwn(outcomeSchemas, type)) return type;
  throw new InvalidArgumentError('No event has this type. Types are written like TurnEnded.');
}

/** Answers false once nobody reads any more, as after `| head`. */
const print = (text: string) =>
  new Promise<boolean>((resolve) => process.stdout.write(text, (error) => resolve(!error)));

async function printLog({ db, database, signal }: DatabaseAccess, options: Options): Promise<void> {
  const { workspace: workspaceId, type, follow, json } = options;
  if (
    workspaceId !== undefined &&
    (await db.readEvents(database, { after: 0, limit: 1, workspaceId })).length === 0
  )
    throw new ExplainedError(`The log has nothing of a workspace with the id ${workspaceId}.`);

  let { after } = options;
  const printNew = async () => {
    for await (const { events, position } of db.pagesOfEvents(database, { after, workspaceId, type })) {
      const lines = events.map((event) => `${json ? JSON.stringify(event) : eventLine(event)}\n`);
      if (signal.aborted || !(await print(lines.join('')))) return false;
      after = position;
    }
    return true;
  };
  const printPatiently = () => db.throughOutages(printNew, signal);
  while ((await (follow ? printPatiently() : printNew())) && follow && !signal.aborted)
    await sleep(POLL_EVERY_MS);
}

export function addLog(program: Command): void {
  program
    .command('log')
    .description('print the log, oldest first')
    .option('--follow', 'go on printing events as they come')
    .option('--workspace <id>', 'only this workspace')
    .option('--type <type>', 'only this type of event', parseType)
    .option('--after <position>', 'only what came after this position', parsePosition, 0)
    .option('--json', 'print each event whole, as a line of JSON')
    .addOption(demoOption())
    .action((options: Options) =>
      withDatabase({ ...options, need: 'log' }, (access) => printLog(access, options)),
    );
}
