import { Argument, type Command } from 'commander';
import { DEFAULT_HOST, fields } from '#events';
import { ensureRunning } from '../lifecycle/ensure-running.js';
import { applyFile } from '../repository/trust.js';
import { introduce, setupTip, warningsAbout } from '../run/introduction.js';
import { readJob } from '../run/job.js';
import { Narrator } from '../run/narrator.js';
import { runOptions, type RunOptions } from '../run/options.js';
import { parsedBy } from '../terminal/parsed-by.js';
import { reportTip } from '../run/report-tip.js';
import { pathWarnings, shellPath } from '../run/shell-path.js';
import { startJob } from '../run/start-job.js';
import { describeTaskFile, readTaskFile } from '../run/task-file.js';
import { howToFollow, watchJob } from '../run/watch-job.js';
import { isRemote } from '../running/find-install.js';
import { localHost } from '../running/local-host.js';
import { settingsFor } from '../terminal/home-option.js';
import { plainLine, printJson } from '../terminal/terminal.js';
import { WrongUse } from '../terminal/wrong-use.js';
import { withIssues } from '../run/issues.js';

function showTasks({ tasks, json }: RunOptions): void {
  if (tasks === undefined)
    throw new WrongUse('--dry-run shows what is understood of a list, so name one with --tasks.');
  const file = readTaskFile(tasks);
  if (json) printJson({ tasks: file.tasks, context: file.context, remarks: file.remarks });
  else console.log(describeTaskFile(file));
}

async function run(goal: string | undefined, options: RunOptions): Promise<void> {
  if (options.dryRun) return showTasks(options);
  const given = settingsFor(options);
  const asked = await readJob(goal, options, isRemote(given));
  const { api, settings } = await ensureRunning(given, options);
  const job = await withIssues(api, asked, options);
  job.workspace = await applyFile(api, job.workspace, options);
  const print = options.json ? console.error : console.log;

  // From here on Ctrl-C is only noted, so that it leaves no workspace without its loop.
  const detaching = new AbortController();
  process.once('SIGINT', () => detaching.abort());
  // This shell's PATH means nothing on another machine.
  const isHere = localHost(given.home) === DEFAULT_HOST;
  const started = await startJob(api, job, isHere ? shellPath() : {});
  const narrator = new Narrator(settings.url, started.workspace.id, started.workspace.warnings, options);
  print(`${introduce(started, job, narrator.link)}\n`);
  const { checks, path } = started.workspace;
  for (const line of [...setupTip(started), ...reportTip(checks, job.isRemote ? undefined : path)])
    print(plainLine(line));
  for (const warning of [...warningsAbout(started, job), ...(isHere ? pathWarnings(started.workspace) : [])])
    console.error(plainLine(`Warning: ${warning}`));

  if (!options.detach) return watchJob({ given, narrator, options, signal: detaching.signal });
  print(`The job has started. ${howToFollow(started.workspace.id, options)}`);
  if (options.json) printJson({ url: narrator.link, workspace: started.workspace, loop: started.loop });
}

export function addRun(program: Command): void {
  const command = program
    .command('run')
    .description('work on a goal or a task list until the checks pass, starting Reprise if need be')
    .addArgument(new Argument('[goal]', 'what to achieve').argParser(parsedBy(fields.text)))
    .action(run);
  for (const option of runOptions()) command.addOption(option);
}
