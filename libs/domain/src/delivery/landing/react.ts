import { shorten, type Outcome } from '#events';
import { describeJob } from '../../automation/briefings/briefing.js';
import { hasLoopOn } from '../../automation/loop-state/enabled.js';
import { hasOpenQuestion } from '../../automation/questions/projection.js';
import { turnQueued } from '../../core/sessions/enqueue.js';
import { continuation } from '../../core/turns/continuation.js';
import { chatCreated, chatIn } from '../../core/workspaces/chats.js';
import type { Context, Reaction } from '../../engine/decision.js';
import type { Recorded } from '../../engine/projector.js';
import type { State } from '../../engine/state.js';
import { finalizationOf } from '../../proof/tasks/projection.js';
import { reopened } from '../../proof/tasks/reopen.js';
import type { OperationRow } from '../git/projection.js';
import { landProven } from './automatic.js';
import { landingFailed, obstacle, setBack, withdrawn } from './batch.js';
import { isInQueue, membersOf } from './projection.js';
import { mendingPrompt } from './prompts.js';
import { FAULTS_IN_FOLDER, hasRules } from '../git/proven.js';

/** With no hook and no network, what git refuses lies in the agent's folder too. */
const MENDABLE = [...FAULTS_IN_FOLDER, 'git_failed'];

type InWorkspace = { data: { workspaceId: string } };

/** One whose base is moving is past taking back. */
function withdraw({ data: { workspaceId } }: InWorkspace, state: State): Outcome[] {
  const landing = state.get('landings', workspaceId);
  return landing && landing.status !== 'landed' && !landing.move ? [withdrawn(landing)] : [];
}

function requeue(state: State, batchId: string | undefined, hasEnded: boolean): Outcome[] {
  return (batchId === undefined ? [] : membersOf(state, batchId))
    .filter(({ move }) => hasEnded || !move)
    .map(({ id }) => ({ type: 'LandingRequeued', data: { workspaceId: id } }));
}

/** A loop's task comes back with it. Otherwise the workspace's chat does. */
function handBack({ data }: Recorded<'LandingSetBack'>, state: State, { newId }: Context): Outcome[] {
  const { workspaceId, detail } = data;
  const { into } = state.must('landings', workspaceId);
  const prompt = mendingPrompt(into, data);
  if (hasLoopOn(state, workspaceId)) {
    const assigned = state.get('lanes', workspaceId)?.task;
    const task = assigned ? state.get('tasks', assigned.ownTaskId) : finalizationOf(state, workspaceId);
    return task ? [reopened(task, 'not_landed', prompt)] : [];
  }
  const chat = chatIn(state, workspaceId);
  const sessionId = chat?.id ?? newId();
  const notice = `The branch could not land on ${into}. ${shorten(detail, 2000)}`;
  return [
    ...(chat ? [] : [chatCreated(state, workspaceId, sessionId, `Land on ${shorten(into, 100)}`)]),
    { type: 'LandingHandedOver', data: { workspaceId, sessionId } },
    turnQueued(
      { id: sessionId, workspaceId },
      { turnId: newId(), prompt: describeJob(state, workspaceId) + prompt, notice },
    ),
  ];
}

/** Its loop was stopped, or its workspace archived, while the operation was under way. */
const isOrphaned = (state: State, { workspaceId, position }: OperationRow) =>
  (state.get('loops', workspaceId)?.stoppedAt ?? 0) > position ||
  state.must('workspaces', workspaceId).archived;

const isMended = (state: State, workspaceId: string) =>
  state.get('landings', workspaceId)?.mending?.isDone === true;

export const followLandings: Reaction = {
  WorkspaceArchived: withdraw,
  LoopStopped: withdraw,
  // Its agent is about to change the branch, under other rules.
  LoopEnabled: withdraw,
  LoopResumed: (event, state) =>
    state.get('landings', event.data.workspaceId)?.status === 'failed' ? withdraw(event, state) : [],

  LandingQueued(event, state) {
    const operation = state.must('operations', event.data.operationId);
    const { done, total } = state.must('taskLists', operation.workspaceId);
    const isReopened = hasLoopOn(state, operation.workspaceId) && done < total;
    return isReopened || isOrphaned(state, operation) ? withdraw(event, state) : [];
  },
  /** The commit in the queue is no longer what the loop has been asked for. */
  TaskReopened(event, state) {
    const { workspaceId } = event.data;
    return hasLoopOn(state, workspaceId) && isInQueue(state.get('landings', workspaceId))
      ? withdraw(event, state)
      : [];
  },
  OperationFailed({ data: { workspaceId, operationId, code, detail, files } }, state) {
    const operation = state.must('operations', operationId);
    if (operation.action.kind !== 'land' || !operation.action.proven || isOrphaned(state, operation))
      return [];
    const why = obstacle(detail, { files });
    return [MENDABLE.includes(code) ? setBack(state, workspaceId, why) : landingFailed(workspaceId, why)];
  },

  /** The commit that the others were being checked on holds this branch too. */
  LandingWithdrawn: ({ data: { batchId } }, state) => requeue(state, batchId, false),
  LandingBatchEnded: ({ data: { batchId } }, state) => requeue(state, batchId, true),
  LandingRequeued: (event, state) =>
    state.must('workspaces', event.data.workspaceId).archived ? withdraw(event, state) : [],

  LandingSetBack: handBack,
  TurnEnded({ data: ending }, state, { newId }) {
    const { workspaceId, sessionId } = ending;
    const { mending } = state.get('landings', workspaceId) ?? {};
    if (mending?.sessionId !== sessionId || mending.isDone) return [];
    const session = state.must('sessions', sessionId);
    if (ending.outcome === 'completed')
      return session.status === 'idle' && !hasOpenQuestion(state, session)
        ? [{ type: 'LandingMended', data: { workspaceId } }]
        : [];
    if ('cause' in ending && ending.cause === 'restart')
      return [continuation(state, session, newId(), false)];
    const detail =
      'detail' in ending
        ? `The agent that was fixing it was interrupted. ${ending.detail}`
        : 'You stopped the agent that was fixing it.';
    return [landingFailed(workspaceId, obstacle(detail))];
  },
  LandingMended: ({ data: { workspaceId } }, state, context) => [
    hasRules(state, workspaceId)
      ? { type: 'ChecksQueued', data: { workspaceId, baseline: false } }
      : landProven(state, workspaceId, context),
  ],
  ChecksFinished({ data: { workspaceId } }, state, context) {
    if (!isMended(state, workspaceId)) return [];
    const { unaccepted } = state.must('workspaces', workspaceId);
    if (!unaccepted) return [landProven(state, workspaceId, context)];
    const detail =
      'Its agent has changed protected files, or lost tests. Accept that or put them back, and land again.';
    return [landingFailed(workspaceId, obstacle(detail, { files: unaccepted.files }))];
  },
  ChecksStopping: ({ data: { workspaceId } }, state) =>
    isMended(state, workspaceId)
      ? [landingFailed(workspaceId, obstacle('You stopped the checks of what its agent had fixed.'))]
      : [],
};
