import type { SessionSummary, SessionView } from '#events';
import { isManaged } from '../../automation/loop-state/managed.js';
import { awaitsAnswer, planOf, planViewOf } from '../../automation/plans/projection.js';
import { continueRefusal, isResumable } from '../../automation/resume/continue.js';
import { liveSubagentsOf } from '../../automation/returns/subagents.js';
import { reviewViewOf } from '../../automation/reviews/projection.js';
import { closedUntil, gateOf, turnsAllowedBy, quotaSentence } from '../../core/quotas/gate.js';
import { isWriter, type SessionRow } from '../../core/sessions/projection.js';
import { isPaused } from '../../core/sessions/queue.js';
import { titleOf } from '../../core/sessions/title.js';
import { stoppableTurnId } from '../../core/turns/stop.js';
import { whatBlocksTurns } from '../../core/workspaces/folder.js';
import type { State } from '../../engine/state.js';

/** What a session's view depends on besides the log. */
export interface Moment {
  now: string;
  offlineHosts?: string[];
}

type Explanation = Pick<SessionSummary, 'cause' | 'detail'>;

function explain(state: State, session: SessionRow, { now, offlineHosts = [] }: Moment): Explanation {
  const ending = session.lastTurn?.ending;
  if (session.status === 'interrupted' && ending && 'cause' in ending)
    return { cause: ending.cause, detail: ending.detail };
  if (session.status !== 'queued') return { cause: null, detail: null };
  const [next] = session.queue;
  if (next && state.must('turns', next.turnId).editing)
    return { cause: 'editing', detail: 'The next message waits until you save or cancel its edit.' };
  if (offlineHosts.includes(session.host))
    return { cause: 'host_offline', detail: `The host ${session.host} is offline.` };
  if (turnsAllowedBy(state, gateOf(session), now) === 'none')
    return { cause: 'quota', detail: quotaSentence(closedUntil(state, gateOf(session), now)) };
  const blocker = whatBlocksTurns(state, state.must('workspaces', session.workspaceId), isWriter(session));
  return blocker
    ? { cause: 'workspace', detail: blocker }
    : { cause: 'capacity', detail: 'Waiting for a free place on the host.' };
}

const heldMessagesOf = (session: SessionRow) =>
  isPaused(session) ? session.queue.filter(({ starts }) => starts === 'whenOpen').length : 0;

export function sessionSummaryOf(state: State, session: SessionRow, moment: Moment): SessionSummary {
  const {
    id,
    workspaceId,
    kind,
    parentSessionId,
    rootSessionId,
    mode,
    settings,
    status,
    usage,
    createdAt,
    activeAt,
  } = session;
  const plan = planOf(state, session);
  return {
    id,
    workspaceId,
    kind,
    parentSessionId,
    rootSessionId,
    liveSubagents: liveSubagentsOf(state, session).length,
    mode,
    title: titleOf(session),
    settings,
    status,
    ...explain(state, session, moment),
    quotaUntil: closedUntil(state, gateOf(session), moment.now),
    resumable: isResumable(state, session),
    managed: isManaged(state, session),
    canContinue: continueRefusal(state, session) === undefined,
    turnId: stoppableTurnId(session) ?? null,
    heldMessages: heldMessagesOf(session),
    lastOutcome: session.lastTurn?.ending.outcome ?? null,
    planStatus: plan?.status ?? null,
    stageAwaitsAnswer: plan !== undefined && awaitsAnswer(plan),
    usage,
    createdAt,
    activeAt,
  };
}

export function sessionViewOf(state: State, session: SessionRow, moment: Moment): SessionView {
  const plan = planOf(state, session);
  const isReview = session.kind === 'review';
  const promised = isReview || session.rootSessionId !== null ? state.get('returns', session.id) : undefined;
  const [approvalId] = session.approvalIds;
  return {
    ...sessionSummaryOf(state, session, moment),
    queue: state.each(session.queue, ({ turnId }) => {
      const { prompt, notice, editing, imageIds } = state.must('turns', turnId);
      return { id: turnId, text: notice ?? prompt, editable: notice === null, editing, imageIds };
    }),
    queueHeld: heldMessagesOf(session) > 0,
    approval:
      approvalId === undefined ? null : { id: approvalId, ...state.must('approvals', approvalId).action },
    offer: session.offer,
    todos: session.todos,
    context: session.context,
    plan: plan ? planViewOf(plan) : null,
    review: isReview ? reviewViewOf(state.must('reviews', session.id)) : null,
    return: promised ? { toSessionId: promised.toSessionId, state: promised.state } : null,
  };
}
