import { copyFile, mkdir, mkdtemp, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import type { WorkspaceRow } from '#domain';
import {
  Refused,
  type ChangedFilesQuery,
  type ChangedFilesView,
  type ChangesQuery,
  type ChangesView,
} from '#events';
import { hasCode, Installation } from '#platform';
import { Checkpoints } from '../../core/checkpoints/checkpoints.js';
import { baseRefsOf, refuseWithoutFolder } from '../../core/repositories/branch.js';
import { Git } from '../../core/repositories/git.js';
import { Host } from '../../core/hosts/host.js';
import { Processes } from '../../core/processes/processes.js';
import { changedFilesOf, patchOf, type Comparison } from './diff.js';

const READ_WITHIN_MS = 20_000;

type Compared = Pick<ChangesQuery, 'workspaceId' | 'turnId' | 'only'>;
type Read<Result> = (comparison: Comparison) => Promise<Result>;

/** Git trusts an entry only if it is older than the index, so the copy keeps the index's time. */
async function copyIndex(git: Git, copy: string): Promise<void> {
  const index = await git.run('rev-parse', '--path-format=absolute', '--git-path', 'index');
  try {
    const { atime, mtime } = await stat(index);
    await copyFile(index, copy);
    await utimes(copy, atime, mtime);
  } catch (error) {
    if (!hasCode(error, 'ENOENT')) throw error;
  }
}

/** What was merged in from the base, or its upstream, is not this work's. Undefined once the base branch is gone. */
async function mergedBaseOf(git: Git, baseBranch: string | null): Promise<string | undefined> {
  const refs = await baseRefsOf(git, baseBranch);
  const [first, second] =
    (refs.length > 0 ? await git.ask('merge-base', '--all', 'HEAD', ...refs) : null)?.split('\n') ?? [];
  // The two have diverged, and both were merged in. If git cannot join them, one of them has to do.
  return first && second ? git.run('merge-tree', '--write-tree', first, second).catch(() => first) : first;
}

/** Reads what a workspace's work has changed. It needs no remote, and writes to no index of the user's. */
@Injectable()
export class Changes {
  constructor(
    private readonly installation: Installation,
    private readonly host: Host,
    private readonly processes: Processes,
    private readonly checkpoints: Checkpoints,
  ) {}

  read(query: ChangesQuery): Promise<ChangesView> {
    return this.compare(query, (comparison) => patchOf(comparison, query));
  }

  list(query: Compared & ChangedFilesQuery): Promise<ChangedFilesView> {
    return this.compare(query, (comparison) => changedFilesOf(comparison, query.after));
  }

  private async compare<Result>(
    { workspaceId, turnId, only }: Compared,
    read: Read<Result>,
  ): Promise<Result> {
    const { workspace, firstTree, checkpoint } = await this.host.read((state) => ({
      workspace: state.must('workspaces', workspaceId),
      firstTree: state.must('savedTrees', workspaceId).first,
      checkpoint: turnId === undefined ? undefined : state.get('checkpoints', turnId),
    }));
    refuseWithoutFolder(workspace);
    if (turnId !== undefined) {
      if (checkpoint?.workspaceId !== workspaceId || checkpoint.treeBefore === null)
        throw new Refused('checkpoint_not_found');
      const range = [checkpoint.treeBefore, checkpoint.tree];
      return this.checkpoints.read(workspace, ({ git }) => read({ git, range }));
    }
    // A repository may have got its first commit since.
    const headOf = () =>
      this.processes.within(workspaceId, READ_WITHIN_MS, (scope) =>
        new Git(scope, workspace.dir).tipOf(null),
      );
    const baseCommit = workspace.baseCommit ?? (only ? await headOf() : null);
    if (baseCommit !== null) return this.againstCommit(workspace, baseCommit, only, read);
    if (firstTree === null)
      throw new Error(
        'The folder is no repository and has no checkpoint, so there is nothing to compare it with.',
      );
    return this.checkpoints.read(workspace, async (store) =>
      read({ git: store.git, range: [firstTree, await store.currentTree()] }),
    );
  }

  private async againstCommit<Result>(
    { id, dir, baseBranch }: WorkspaceRow,
    baseCommit: string,
    only: Compared['only'],
    read: Read<Result>,
  ): Promise<Result> {
    const parent = join(this.installation.settings.home, 'checkpoints');
    await mkdir(parent, { recursive: true });
    const scratch = await mkdtemp(join(parent, `${id}-index-`));
    try {
      return await this.processes.within(id, READ_WITHIN_MS, async (scope) => {
        const repository = new Git(scope, dir);
        const git = repository.with({ GIT_INDEX_FILE: join(scratch, 'index') });
        await copyIndex(repository, join(scratch, 'index'));
        // A diff sees an untracked file only once an index expects it.
        await git.ask('add', '--intent-to-add', '--ignore-removal', '--ignore-errors', '--', '.');
        if (only === 'uncommitted') return read({ git, range: ['HEAD'] });
        return read({ git, range: [(await mergedBaseOf(git, baseBranch)) ?? baseCommit] });
      });
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  }
}
