import type { Outcome } from '#events';
import type { LoopRow } from '../../automation/loop-state/projection.js';
import type { Context } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { finalizationOf } from '../../proof/tasks/projection.js';
import { reopened } from '../../proof/tasks/reopen.js';
import { isProvenPush, lastOperationOf, liveOperations } from '../git/projection.js';
import { provenFiles } from '../git/proven.js';
import { operationQueued } from '../git/queue.js';
import { pullRequestDraftOf } from './draft.js';
import { openPullRequestOf } from './projection.js';

export function sendBack(state: State, workspaceId: string, failure: string): Outcome[] {
  const finalization = finalizationOf(state, workspaceId);
  return finalization?.status === 'done'
    ? [reopened(finalization, 'not_pushed', `The work could not be pushed. ${failure}`)]
    : [];
}

/** For a job whose work is done: the step toward its pull request, or undefined once the work is there. */
export function publish(
  state: State,
  { id, block, pullRequest }: LoopRow,
  context: Context,
): Outcome[] | undefined {
  if (liveOperations(state, id).length > 0) return [];
  const last = lastOperationOf(state, id);
  const doneAt = finalizationOf(state, id)?.doneAt ?? 0;
  if (last?.status === 'done' && isProvenPush(last.action) && last.position > doneAt) return undefined;
  if (block) return [];
  const proven = provenFiles(state, id);
  if ('failure' in proven) return sendBack(state, id, `${proven.failure}\n\n${proven.output}`);
  const action = openPullRequestOf(state, id)
    ? ({ kind: 'push', proven } as const)
    : ({
        kind: 'pullRequest',
        ...pullRequestDraftOf(state, id),
        draft: pullRequest?.draft ?? false,
        proven,
      } as const);
  return [operationQueued(id, action, context)];
}
