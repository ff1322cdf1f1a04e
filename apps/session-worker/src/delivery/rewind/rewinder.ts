import { Injectable } from '@nestjs/common';
import { operationIds, type OperationRow, type WorkspaceRow } from '#domain';
import { Refused, type OperationAction, type Outcome, type RefusalCode } from '#events';
import { CheckpointStore } from '../../core/checkpoints/checkpoint-store.js';
import { Checkpoints, listable } from '../../core/checkpoints/checkpoints.js';
import { putBack } from '../../core/checkpoints/put-back.js';
import { Host } from '../../core/hosts/host.js';
import { readablePath } from '../../core/repositories/raw-paths.js';

type RewindAction = Extract<OperationAction, { kind: 'rewind' }>;

const refusal = (code: RefusalCode, rawPaths: string[], detail?: string) =>
  new Refused(code, detail, { files: listable(rawPaths.map(readablePath)) });

/** What has changed since the last rewind, and would now be overwritten. */
async function laterWork(
  store: CheckpointStore,
  now: string,
  { since, tree }: RewindAction,
): Promise<string[]> {
  if (since === undefined) return [];
  const overwritten = new Set(await store.changedRawPaths(now, tree));
  return (await store.changedRawPaths(since, now)).filter((path) => overwritten.has(path));
}

/** Rewinds, undoes and redoes. */
@Injectable()
export class Rewinder {
  constructor(
    private readonly host: Host,
    private readonly checkpoints: Checkpoints,
  ) {}

  rewind(operation: OperationRow, workspace: WorkspaceRow, action: RewindAction): Promise<Outcome> {
    const of = operationIds(operation);
    return this.checkpoints.read(workspace, async (store) => {
      await store.refuseWithout(action.tree);
      const now = await store.save(operation.id);
      if (!action.force) {
        const takenBack = await laterWork(store, now.tree, action);
        if (takenBack.length > 0) throw refusal('later_work', takenBack);
        if (now.unsaved)
          throw refusal(
            'unsaved_files',
            now.unsaved.paths,
            `${now.unsaved.reason} Those files can be neither saved nor rewound. Confirm to leave them as they are.`,
          );
      }
      await this.host.record({ type: 'FilesSecured', data: { ...of, tree: now.tree, tip: null } });
      const kept = listable((await putBack(store, now, action.tree)).map(readablePath));
      // The rewind has happened, even if its result cannot be saved.
      const tree = (await store.save().catch(() => undefined))?.tree;
      return { type: 'FilesRewound', data: { ...of, turnId: action.turnId, redo: action.redo, kept, tree } };
    });
  }
}
