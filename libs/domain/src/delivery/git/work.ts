import { sentenceOf, type Outcome } from '#events';
import { isReservedBy, type WorkKind } from '../../core/work/kind.js';
import { workUnderWay } from '../../core/work/projection.js';
import { writerIn } from '../../core/workspaces/folder.js';
import { refuseForFolder } from './folder-problems.js';
import { isLoopsExchange, liveOperations, operationIds, type OperationRow } from './projection.js';
import { hasLoopOn } from '../../automation/loop-state/enabled.js';
import { refuse } from '../../engine/decision.js';

const removesFolder = ({ action }: OperationRow) => action.kind === 'purge' || action.kind === 'delete';

const isUnattended = ({ action }: OperationRow) =>
  action.kind === 'land' || action.kind === 'sweep' || isLoopsExchange(action);

/**
 * Removing is safe to repeat. So are committing what is left and a loop's push or pull, though what ran out of time would again.
 * Anything else may have half happened, so the owner decides.
 */
export const operationCut = (operation: OperationRow, hasTimedOut = false): Outcome =>
  removesFolder(operation) || (isUnattended(operation) && !hasTimedOut)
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

export const operationWork: WorkKind = {
  due: (state, host) => state.find('operations', { host, status: 'queued' }),

  /** A workspace's operations go one at a time, each once its folders are free. */
  admit(state, id, admission) {
    const operation = state.must('operations', id);
    const { workspaceId, host, dirs } = operation;
    if (liveOperations(state, workspaceId)[0]?.id !== id) return [];
    const refusal =
      isLoopsExchange(operation.action) && !hasLoopOn(state, workspaceId)
        ? refuse('loop_not_enabled', 'Its loop was stopped first.')
        : refuseForFolder(state.must('workspaces', workspaceId), operation.action);
    if (refusal) {
      const { code, detail } = refusal;
      return [{ type: 'OperationFailed', data: { ...operationIds(operation), code, detail, files: [] } }];
    }
    if (dirs.some((dir) => writerIn(state, { host, dir }) || isReservedBy(admission, dir))) return [];
    // A side chat only reads, but not in a folder that is gone.
    if (
      removesFolder(operation) &&
      workUnderWay(state, host).some((work) => work.workspaceId === workspaceId)
    )
      return [];
    return [{ type: 'OperationStarted', data: operationIds(operation) }];
  },

  isCalledOff: () => false,
  cut: (state, { id }) => operationCut(state.must('operations', id)),
};
