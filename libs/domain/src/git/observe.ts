import { sentenceOf, type Outcome } from '#events';
import type { State } from '../state/state.js';
import { writerIn } from '../turns/folder.js';
import { busySessionsIn } from '../turns/stop.js';
import { openOperations, operationIds, type OperationRow } from './projection.js';

const removesFolder = ({ action }: OperationRow) => action.kind === 'purge' || action.kind === 'delete';

export const runningOperations = (state: State, host: string): OperationRow[] =>
  state.find('operations', { host, status: 'running' });

/** A workspace's operations go one at a time, each once its folders are free. It adds those to `promisedFolders`. */
export function admitOperations(state: State, host: string, promisedFolders: Set<string>): Outcome[] {
  const started = state.each(state.find('operations', { host, status: 'queued' }), (operation): Outcome[] => {
    const { id, workspaceId, dirs } = operation;
    if (openOperations(state, workspaceId)[0]?.id !== id) return [];
    if (dirs.some((dir) => promisedFolders.has(dir) || writerIn(state, { host, dir }))) return [];
    // A side chat only reads, but not in a folder that is gone.
    if (removesFolder(operation) && busySessionsIn(state, workspaceId).some(({ activeTurn }) => activeTurn))
      return [];
    for (const dir of dirs) promisedFolders.add(dir);
    return [{ type: 'OperationStarted', data: operationIds(operation) }];
  });
  return started.flat();
}

/** Removing is safe to repeat. Anything else may have half happened, so the owner decides. */
export const operationCut = (operation: OperationRow): Outcome =>
  removesFolder(operation)
    ? { type: 'OperationRequeued', data: operationIds(operation) }
    : {
        type: 'OperationFailed',
        data: {
          ...operationIds(operation),
          code: 'operation_cut',
          detail: sentenceOf('operation_cut'),
          files: [],
        },
      };
