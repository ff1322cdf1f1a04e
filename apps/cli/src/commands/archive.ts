import { Option, type Command } from 'commander';
import type { WorkspaceView } from '#events';
import { crewOf } from '../needs/needs.js';
import type { Api } from '../running/api.js';
import { hint } from '../terminal/hint.js';
import { plainLine, printJson } from '../terminal/terminal.js';
import { pickWorkspace, isPutAway, shortId } from '../workspaces/pick-workspace.js';
import { confirmLoss, droppedSince, isBusy, printDropped } from '../workspaces/work-in.js';
import { nameGiven, workspaceCommand, type WorkspaceOptions } from '../workspaces/workspace-command.js';
import { findInstall } from '../running/find-install.js';
import { settingsFor } from '../terminal/home-option.js';
import { listWorkspaces } from '../workspaces/find-workspace.js';

interface Options extends WorkspaceOptions {
  undo?: boolean;
  yes?: boolean;
  merged?: boolean;
}

async function unarchive(api: Api, workspace: WorkspaceView, options: Options): Promise<void> {
  const after = await api.call('POST /workspaces/:id/unarchive', { id: workspace.id });
  if (options.json) return printJson(after);
  console.log(plainLine(`“${after.name}” ${isPutAway(workspace) ? 'is back' : 'was not archived'}.`));
}

async function archive(api: Api, workspace: WorkspaceView, options: Options): Promise<void> {
  const { id } = workspace;
  const called = `“${plainLine(workspace.name)}”`;
  const crew = await crewOf(api, id);
  const isWorking = crew.some(({ loop, sessions }) => loop?.enabled || sessions.some(isBusy));
  if (isWorking) await confirmLoss(`Archiving stops the work in ${called}.`, 'Archive it?', options);

  const after = await api.call('POST /workspaces/:id/archive', { id });
  if (options.json) return printJson(after);
  if (isPutAway(workspace)) return console.log(`${called} was archived already.`);
  console.log(
    `Archived ${called}${isWorking ? ', which stops its work' : ''}. Its files stay in ${plainLine(after.dir)}`,
  );
  printDropped(await droppedSince(api, crew));
  console.log(`${hint(`archive ${shortId(id)} --undo`, options)} brings it back.`);
}

/** All are found first, so that a wrong name changes nothing. */
async function archiveAll(name: string | undefined, others: string[], options: Options): Promise<void> {
  const { api } = findInstall(settingsFor(options));
  const first = nameGiven(name, options);
  const all = await listWorkspaces(api);
  const named = (first === undefined && options.merged ? [] : [first, ...others]).map((each) =>
    pickWorkspace(all, each, process.cwd()),
  );
  const merged = all.filter(
    (workspace) => options.merged && workspace.stage === 'merged' && !isPutAway(workspace),
  );
  const chosen = new Set([...named, ...merged]);
  if (chosen.size === 0) console.error('No open workspace is merged.');
  for (const workspace of chosen) await (options.undo ? unarchive : archive)(api, workspace, options);
}

export function addArchive(program: Command): void {
  workspaceCommand(program, 'archive')
    .description('put a workspace away; its files, branch and conversations stay')
    .argument('[others...]', 'more workspaces')
    .addOption(new Option('--merged', 'every workspace whose work is merged').conflicts('undo'))
    .option('--undo', 'bring an archived one back')
    .option('-y, --yes', 'do not ask before stopping its work')
    .option('--json', 'print each workspace as JSON')
    .action(archiveAll);
}
