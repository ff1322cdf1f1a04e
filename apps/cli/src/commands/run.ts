import { Argument, type Command } from 'commander';
import { fields } from '#events';
import { settingsFor } from '../home-option.js';
import { ensureRunning } from '../lifecycle/ensure-running.js';
import { follow } from '../run/follow.js';
import { introduce, warningsAbout } from '../run/introduction.js';
import { readJob } from '../run/job.js';
import { formatNews, Narrator } from '../run/narrator.js';
import { parsedBy, runOptions, type RunOptions } from '../run/options.js';
import { describeOutcome } from '../run/outcome.js';
import { startJob } from '../run/start-job.js';
import { findInstall, isRemote } from '../running/find-install.js';
import { plainLine, printJson } from '../terminal.js';

/** As a shell reports Ctrl-C. Not 0, so that `reprise run && deploy` deploys nothing unfinished. */
const DETACHED = 130;

async function run(goal: string | undefined, options: RunOptions): Promise<void> {
  const given = settingsFor(options);
  const job = await readJob(goal, options, isRemote(given));
  const { api, settings } = await ensureRunning(given, options);
  const print = options.json ? console.error : console.log;

  // From here on Ctrl-C is only noted, so that it leaves no workspace without its loop.
  const detaching = new AbortController();
  process.once('SIGINT', () => detaching.abort());
  const started = await startJob(api, job);
  const { workspace } = started;
  const narrator = new Narrator(settings.url, workspace.id);
  print(`${introduce(started, narrator.link)}\n`);
  for (const warning of warningsAbout(started, job)) console.error(plainLine(`Warning: ${warning}`));

  const ended = await follow({
    connect: () => findInstall(given).api,
    workspaceId: workspace.id,
    narrator,
    show: (news, time) => print(formatNews(news, time)),
    signal: detaching.signal,
  });
  if (!ended) {
    console.error(`\nDetached. The loop goes on: follow it or stop it at ${narrator.link}`);
    process.exitCode = DETACHED;
    return;
  }
  const outcome = { url: narrator.link, ...ended };
  if (options.json) printJson(outcome);
  else print(`\n${describeOutcome(outcome)}`);
  if (ended.loop.state !== 'completed') process.exitCode = 1;
}

export function addRun(program: Command): void {
  const command = program
    .command('run')
    .description('work on a goal or a task list until the checks pass, starting Reprise if need be')
    .addArgument(new Argument('[goal]', 'what to achieve').argParser(parsedBy(fields.text)))
    .action(run);
  for (const option of runOptions()) command.addOption(option);
}
