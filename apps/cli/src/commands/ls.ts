import { basename } from 'node:path';
import type { Command } from 'commander';
import { shorten } from '#events';
import { findInstall } from '../running/find-install.js';
import { hint } from '../terminal/hint.js';
import { demoOption, settingsFor, type HomeOption } from '../terminal/home-option.js';
import { printJson, table } from '../terminal/terminal.js';
import { listWorkspaces } from '../workspaces/find-workspace.js';
import { isPutAway, shortId } from '../workspaces/pick-workspace.js';
import { stageInWords, standingOf } from '../workspaces/standing.js';

const NAME_WIDTH = 40;

async function ls(options: HomeOption & { all?: boolean; json?: boolean }): Promise<void> {
  const { api } = findInstall(settingsFor(options));
  const [all, overview] = await Promise.all([listWorkspaces(api), api.call('GET /overview', {})]);
  const live = new Map(overview.workspaces.map((each) => [each.id, each]));
  const rows = all
    .filter((workspace) => options.all || !isPutAway(workspace))
    .map(({ id, name, branch, path, dir, status, stage }) => {
      const now = live.get(id);
      const state = now ? standingOf(now) : status + (stage ? ` (${stageInWords(stage)})` : '');
      return {
        id,
        name,
        branch,
        path,
        dir,
        status,
        stage,
        state,
        needs: now?.needs ?? 0,
        loop: now?.loop ?? null,
      };
    });
  if (options.json) return printJson(rows);
  if (rows.length === 0) {
    const archived = all.length > 0 ? ` ${hint('ls --all', options)} lists the archived ones.` : '';
    return console.log(`No workspaces. ${hint('run GOAL', options)} makes one.${archived}`);
  }
  const cells = rows.map(({ id, name, state, loop, path, branch }) => [
    shortId(id),
    shorten(name, NAME_WIDTH),
    state,
    loop?.tasks.total ? `${loop.tasks.done}/${loop.tasks.total}` : '-',
    basename(path),
    branch ?? '-',
  ]);
  console.log(table([['ID', 'NAME', 'STATE', 'TASKS', 'REPOSITORY', 'BRANCH'], ...cells]));
}

export function addLs(program: Command): void {
  program
    .command('ls')
    .description('list the workspaces, and where each stands')
    .option('-a, --all', 'archived ones too')
    .option('--json', 'print JSON')
    .addOption(demoOption())
    .action(ls);
}
