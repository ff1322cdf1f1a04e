import {
  AUTO_LOOP,
  isLandingOutcome,
  isPullRequestOutcome,
  isServiceOutcome,
  sessionOfAgent,
  type Outcome,
} from '#events';
import { serviceId } from '../../core/services/projection.js';
import type { State } from '../../engine/state.js';
import { workKey, type CauseRow } from './projection.js';

/** A loop also drives its sub-agents, in their own workspaces. */
function loopsWorkspace(state: State, workspaceId: string): string {
  const { rootSessionId } = state.must('workspaces', workspaceId);
  return rootSessionId === null ? workspaceId : state.must('sessions', rootSessionId).workspaceId;
}

/** A repeated iteration follows from the loss of the last, so a trace shows the restart or the failure. */
function causeOfStep(state: State, workspaceId: string): CauseRow | undefined {
  return state.get(
    'causes',
    workKey(state.get('loops', workspaceId)?.repeats ? 'lost' : 'loop', workspaceId),
  );
}

function causeOfActiveTurn(state: State, sessionId: string | undefined): CauseRow | undefined {
  const turn = sessionId === undefined ? undefined : state.get('sessions', sessionId)?.activeTurn;
  return turn ? state.get('causes', turn.id) : undefined;
}

/** An agent asks for things because of the turn that it is in. Anybody else needs no reason. */
export const causeOfRequest = (state: State, actor: string): CauseRow | undefined =>
  causeOfActiveTurn(state, sessionOfAgent(actor));

/** What an outcome follows from, when neither a request nor a reaction made it. */
export function causeOfObservation(state: State, outcome: Outcome, actor: string): CauseRow | undefined {
  const { data } = outcome;
  const workspaceId = 'workspaceId' in data ? data.workspaceId : undefined;
  if (workspaceId === undefined) return undefined;
  if ('scheduleId' in data) return state.get('causes', data.scheduleId);
  if ('operationId' in data) return state.get('causes', data.operationId);
  if (isLandingOutcome(outcome)) return state.get('causes', workKey('landing', workspaceId));
  if (isPullRequestOutcome(outcome)) return state.get('causes', workKey('pullRequest', workspaceId));
  if (isServiceOutcome(outcome)) return state.get('causes', serviceId(outcome.data));
  if (outcome.type === 'WorkspaceCreated' && outcome.data.jobId)
    return causeOfStep(state, outcome.data.jobId);
  if (actor === AUTO_LOOP) return causeOfStep(state, loopsWorkspace(state, workspaceId));
  if ('turnId' in data && data.turnId !== null) return state.get('causes', data.turnId);
  if ('beforeTurnId' in data && data.beforeTurnId) return state.get('causes', data.beforeTurnId);
  if ('sessionId' in data) return causeOfActiveTurn(state, data.sessionId);
  const runId = state.get('verifiers', workspaceId)?.runningId;
  return state.get('causes', runId ?? workKey('checkRunId' in data ? 'checks' : 'setup', workspaceId));
}

/** One run of the checks judges many claims, and each verdict follows from its own. */
export function causeOfVerdict(state: State, outcome: Outcome): CauseRow | undefined {
  const isVerdict =
    (outcome.type === 'TaskCompleted' || outcome.type === 'TaskReopened') && outcome.data.checkRunId;
  return isVerdict ? state.get('causes', outcome.data.taskId) : undefined;
}
