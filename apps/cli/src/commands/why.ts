import type { Command } from 'commander';
import { EVERYTHING, sentenceOf } from '#events';
import { ExplainedError } from '#platform';
import { eventLine } from '../operator/event-line.js';
import { withDatabase } from '../operator/with-database.js';
import { demoOption, type HomeOption } from '../terminal/home-option.js';
import { plainLine, printJson } from '../terminal/terminal.js';

const why = (what: string, options: HomeOption & { json?: boolean }) =>
  withDatabase(options, async ({ db, database }) => {
    const found = await db.Snapshot.take(database, (snapshot) => db.trace(snapshot, what, EVERYTHING));
    if (!found) throw new ExplainedError(sentenceOf('trace_not_found'));
    if (options.json) return printJson(found);

    const { event, causes, actor, prompt } = found;
    console.log(plainLine(`It goes back to ${actor}. From there, each event led to the next:`), '\n');
    for (const link of [event, ...causes].reverse()) console.log(eventLine(link));
    if (prompt !== null)
      console.log(`\nThe agent was sent:\n\n${prompt.split('\n').map(plainLine).join('\n')}`);
  });

export function addWhy(program: Command): void {
  program
    .command('why')
    .description('trace something back to the person or token behind it, with the exact prompt')
    .argument('<what>', 'a position in the log, or the id of a turn, session or task')
    .option('--json', 'print JSON')
    .addOption(demoOption())
    .action(why);
}
