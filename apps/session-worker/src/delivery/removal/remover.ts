import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { Injectable } from '@nestjs/common';
import { operationIds, type OperationRow, type WorkspaceRow } from '#domain';
import { Refused, type Outcome } from '#events';
import { Installation, messageOf } from '#platform';
import { checkpointRefs, storeFolder } from '../../core/checkpoints/checkpoint-store.js';
import { Checkpoints, listable } from '../../core/checkpoints/checkpoints.js';
import { hasFolder } from '../../core/repositories/branch.js';
import { Git } from '../../core/repositories/git.js';
import { inRepositoryQueue } from '../../core/repositories/repository-queue.js';
import { Host } from '../../core/hosts/host.js';
import type { ProcessScope } from '../../core/processes/process-scope.js';
import { removeWorktree } from '../../core/workspaces/worktree.js';
import { keepSubmodules } from '../submodules/keep.js';
import { dropBranch, rescueDetachedCommits } from './branches.js';
import { unsavedFiles } from './unsaved-files.js';

/** Purges and deletes. Both are safe to repeat after a crash. */
@Injectable()
export class Remover {
  constructor(
    private readonly installation: Installation,
    private readonly host: Host,
    private readonly checkpoints: Checkpoints,
  ) {}

  async unsaved(workspace: WorkspaceRow): Promise<string[]> {
    if (!workspace.hasWorktree || !existsSync(workspace.dir)) return [];
    // Without its link to the repository, nothing in it can be saved.
    if (!hasFolder(workspace)) return ['./'];
    return this.checkpoints.read(workspace, async (store) => {
      await store.currentTree();
      return listable(await unsavedFiles(store, workspace));
    });
  }

  async purge(
    scope: ProcessScope,
    operation: OperationRow,
    workspace: WorkspaceRow,
    force: boolean,
  ): Promise<Outcome> {
    const git = new Git(scope, workspace.path);
    // Saved and removed in one go, so that no edit made while it waits is lost.
    const warning = await inRepositoryQueue(git, async () => {
      // After a crash the folder may be half gone, and must not be saved again.
      if (!operation.secured && workspace.hasWorktree) {
        const files = force ? [] : await this.unsaved(workspace);
        if (files.length > 0) throw new Refused('unsaved_files', undefined, { files });
        await this.secure(scope, operation, workspace);
      }
      await keepSubmodules(git, workspace, 'purge');
      return removeWorktree(git, workspace.dir).then(
        () => null,
        (error: unknown) => `Some of its files are left: ${messageOf(error)}`,
      );
    });
    return { type: 'WorkspacePurged', data: { ...operationIds(operation), warning } };
  }

  async delete(scope: ProcessScope, workspace: WorkspaceRow, deleteBranch: boolean): Promise<Outcome> {
    const { id: workspaceId, isolation, path, dir } = workspace;
    const git = new Git(scope, path);
    let keptBranch = false;
    if (isolation === 'worktree' && (await git.ownFolders()).length > 0) {
      await inRepositoryQueue(git, async () => {
        const refs = (await git.run('for-each-ref', '--format=%(refname)', checkpointRefs(workspaceId)))
          .split('\n')
          .filter(Boolean);
        const rescued = !deleteBranch && (await rescueDetachedCommits(scope, workspace, refs));
        await keepSubmodules(git, workspace, 'delete');
        await removeWorktree(git, dir);
        keptBranch = (await dropBranch(git, workspace, deleteBranch)) || rescued;
        await git.feed(
          refs.flatMap((ref) => [`delete ${ref}`, '']),
          'update-ref',
          '--no-deref',
          '-z',
          '--stdin',
        );
      });
    } else if (isolation === 'worktree') await rm(dir, { recursive: true, force: true });
    await rm(storeFolder(this.installation.settings.home, workspaceId), { recursive: true, force: true });
    return { type: 'WorkspaceDeleted', data: { workspaceId, keptBranch } };
  }

  /** Of a folder that was removed by hand, the last checkpoint is what is left. */
  private async secure(scope: ProcessScope, operation: OperationRow, workspace: WorkspaceRow): Promise<void> {
    const git = new Git(scope, workspace.path);
    const tip = await git.tipOf(workspace.branch);
    const tree = hasFolder(workspace)
      ? (await this.checkpoints.read(workspace, (store) => store.save(operation.id))).tree
      : await this.host.read((state) => state.must('savedTrees', workspace.id).last);
    // The branch may be deleted meanwhile, and commits on a detached HEAD are held by nothing else.
    const head = hasFolder(workspace) ? await new Git(scope, workspace.dir).tipOf(null) : null;
    for (const commit of new Set([tip, head]))
      if (commit) await git.run('update-ref', `${checkpointRefs(workspace.id)}/${commit}`, commit);
    await this.host.record({ type: 'FilesSecured', data: { ...operationIds(operation), tree, tip } });
  }
}
