import { copyFile, mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { Database, Snapshot } from '#db';
import type { WorkspaceRow } from '#domain';
import { characterBoundary, keepEnds, storable, type ChangesQuery, type ChangesView } from '#events';
import { hasCode, Installation } from '#platform';
import { Checkpoints } from '../checkpoints/checkpoints.js';
import { Git } from '../git/git.js';
import { Host } from '../hosts/host.js';
import { Processes } from '../processes/processes.js';

const READ_WITHIN_MS = 20_000;
const PAGE_CHARACTERS = 40_000;

const DIFF = [
  '-c',
  'core.quotePath=false',
  '--literal-pathspecs',
  'diff',
  '--no-color',
  '--no-ext-diff',
  '--no-textconv',
  '--relative',
];

async function diff(
  git: Git,
  range: string[],
  { path = '.', offset = 0 }: ChangesQuery,
): Promise<ChangesView> {
  const [summary, patch] = await Promise.all([
    git.run(...DIFF, '--numstat', ...range, '--', path),
    git.run(...DIFF, ...range, '--', path),
  ]);
  const end = characterBoundary(patch, offset + PAGE_CHARACTERS);
  return {
    summary: keepEnds(summary, 5000),
    patch: storable(patch.slice(offset, end)),
    nextOffset: end < patch.length ? end : null,
  };
}

/** Reads what a workspace's work has changed. It needs no remote, and writes to no index of the user's. */
@Injectable()
export class Changes {
  constructor(
    private readonly installation: Installation,
    private readonly database: Database,
    private readonly host: Host,
    private readonly processes: Processes,
    private readonly checkpoints: Checkpoints,
  ) {}

  async read(query: ChangesQuery): Promise<ChangesView> {
    const { workspace, firstTree } = await this.host.patiently(() =>
      Snapshot.take(this.database, (snapshot) =>
        snapshot.view((state) => ({
          workspace: state.must('workspaces', query.workspaceId),
          firstTree: state.must('verifiers', query.workspaceId).firstTree,
        })),
      ),
    );
    if (workspace.baseCommit !== null) return this.againstBase(workspace, workspace.baseCommit, query);
    if (firstTree === null)
      throw new Error(
        'The folder is no repository and has no checkpoint, so there is nothing to compare it with.',
      );
    return this.checkpoints.read(workspace, async (store) =>
      diff(store.git, [firstTree, await store.currentTree()], query),
    );
  }

  private async againstBase(
    { id, dir, baseBranch }: WorkspaceRow,
    baseCommit: string,
    query: ChangesQuery,
  ): Promise<ChangesView> {
    const parent = join(this.installation.settings.home, 'checkpoints');
    await mkdir(parent, { recursive: true });
    const scratch = await mkdtemp(join(parent, `${id}-index-`));
    try {
      return await this.processes.within(id, READ_WITHIN_MS, async (scope) => {
        const repository = new Git(scope, dir);
        const index = join(scratch, 'index');
        await copyFile(
          await repository.run('rev-parse', '--path-format=absolute', '--git-path', 'index'),
          index,
        ).catch((error: unknown) => {
          if (!hasCode(error, 'ENOENT')) throw error;
        });
        const git = new Git(scope, dir, { GIT_INDEX_FILE: index });
        // A diff sees an untracked file only once an index expects it.
        await git.ask('add', '--intent-to-add', '--ignore-errors', '--', '.');
        // What was merged in from the base is not this work's. The base branch may be gone by now.
        const base =
          baseBranch &&
          (await git.run('merge-base', '--end-of-options', baseBranch, 'HEAD').catch(() => null));
        return diff(git, [base || baseCommit], query);
      });
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  }
}
