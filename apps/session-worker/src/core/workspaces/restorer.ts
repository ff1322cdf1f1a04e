import { Injectable } from '@nestjs/common';
import type { WorkspaceRow } from '#domain';
import { Checkpoints } from '../checkpoints/checkpoints.js';
import { putBack } from '../checkpoints/put-back.js';
import { Host } from '../hosts/host.js';
import { hasFolder } from '../repositories/branch.js';

/** Names the files as they were before a setup that has not been seen to end. */
const BEFORE_SETUP = 'refs/reprise/before-setup';

const isSetUpAgain = ({ isolation, preparationAttempt }: WorkspaceRow) =>
  isolation === 'worktree' && preparationAttempt > 1;

/** Brings a purged workspace's files back, and keeps a setup that runs again from overwriting work. */
@Injectable()
export class Restorer {
  constructor(
    private readonly host: Host,
    private readonly checkpoints: Checkpoints,
  ) {}

  /** A fresh worktree holds nothing that must be spared. */
  async restoreFiles(workspace: WorkspaceRow): Promise<void> {
    const tree = workspace.saved?.tree;
    if (!tree) return;
    await this.checkpoints.read(workspace, async (store) => {
      await store.refuseWithout(tree);
      await putBack(store, await store.look(), tree);
    });
  }

  /** After a restore or a retry, what was edited since the setup last ran wins over what it writes again. */
  async keepingEdits<Result>(workspace: WorkspaceRow, setUp: () => Promise<Result>): Promise<Result> {
    if (!isSetUpAgain(workspace)) return setUp();
    await this.checkpoints.read(workspace, async (store) => {
      await store.git.run('update-ref', BEFORE_SETUP, (await store.save()).tree);
    });
    try {
      return await setUp();
    } finally {
      await this.restoreEdits(workspace);
    }
  }

  /** Also for a setup that a crash interrupted. A file that the work never touched stays as the setup left it. */
  async restoreEdits(workspace: WorkspaceRow): Promise<void> {
    if (!isSetUpAgain(workspace) || !hasFolder(workspace)) return;
    const { first, last } = await this.host.read((state) => state.must('savedTrees', workspace.id));
    await this.checkpoints.read(workspace, async (store) => {
      const before = await store.git.ask('rev-parse', '--quiet', '--verify', BEFORE_SETUP);
      if (before === null) return;
      const { tree: after } = await store.save();
      const between = (from?: string | null, to?: string | null) =>
        from && to ? store.changedRawPaths(from, to) : [];
      const edited = new Set([
        ...(await between(first ?? `${workspace.baseCommit}^{tree}`, workspace.saved?.tree)),
        ...(await between(last, before)),
      ]);
      const overwritten = (await store.changedRawPaths(before, after)).filter((path) => edited.has(path));
      const restore = ['restore', `--source=${before}`, '--staged', '--worktree'];
      await store.git.raw.feed(
        overwritten,
        '--literal-pathspecs',
        ...restore,
        '--pathspec-from-file=-',
        '--pathspec-file-nul',
      );
      await store.git.run('update-ref', '-d', BEFORE_SETUP);
    });
  }
}
