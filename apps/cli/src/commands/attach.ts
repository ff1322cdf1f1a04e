import type { Command } from 'commander';
import type { WorkspaceOverview } from '#events';
import { ExplainedError } from '#platform';
import { Narrator } from '../run/narrator.js';
import { jsonOption } from '../run/options.js';
import { watchJob } from '../run/watch-job.js';
import { findInstall } from '../running/find-install.js';
import { demoOption, settingsFor, type HomeOption } from '../terminal/home-option.js';
import { columns, plainLine } from '../terminal/terminal.js';
import { WrongUse } from '../terminal/wrong-use.js';

function findJob(workspaces: WorkspaceOverview[], wanted: string | undefined): WorkspaceOverview {
  const jobs = workspaces.filter(({ loop }) => loop !== null);
  if (jobs.length === 0) throw new ExplainedError('No workspace has a loop. `reprise run` starts one.');
  const matches = jobs.filter(({ id, name, branch, loop }) =>
    wanted === undefined ? loop?.enabled : [id, name, branch].includes(wanted),
  );
  const [job, ...others] = matches;
  if (job && others.length === 0) return job;
  const choices = (job ? matches : jobs).map(({ id, name, loop }): [string, string] => [
    id,
    plainLine(`${name} (${loop?.state})`),
  ]);
  const fault = job
    ? 'More than one loop fits.'
    : wanted === undefined
      ? 'No loop is on.'
      : `No workspace with a loop is called ${plainLine(wanted)}.`;
  throw new WrongUse(`${fault} Name one of these by its id:\n${columns(choices)}`);
}

async function attach(wanted: string | undefined, options: HomeOption & { json?: boolean }): Promise<void> {
  const given = settingsFor(options);
  const { api, settings } = findInstall(given);
  const { id } = findJob((await api.call('GET /overview', {})).workspaces, wanted);
  const detaching = new AbortController();
  process.once('SIGINT', () => detaching.abort());
  const narrator = new Narrator(settings.url, id);
  await watchJob({ given, narrator, options, signal: detaching.signal });
}

export function addAttach(program: Command): void {
  program
    .command('attach')
    .description('show a loop’s progress so far, and follow it to its end as `run` does')
    .argument('[workspace]', 'its id, name or branch (default: the only one whose loop is on)')
    .addOption(jsonOption())
    .addOption(demoOption())
    .action(attach);
}
