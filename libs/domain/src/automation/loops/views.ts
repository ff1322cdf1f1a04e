import { counted, DEFAULT_LOOP_LIMITS, type LandingView, type LoopView } from '#events';
import { hasLostInstruction } from '../instructions/projection.js';
import { closedUntil, gateOf, turnsAllowedBy, quotaSentence } from '../../core/quotas/gate.js';
import { ownersOpenReviews } from '../reviews/projection.js';
import { titleOf } from '../../core/sessions/title.js';
import type { State } from '../../engine/state.js';
import { whatBlocksTurns } from '../../core/workspaces/folder.js';
import { iterationAgent } from './fallback.js';
import { spendAt } from './limits.js';
import { waitsForAnswer } from './next-task.js';
import type { LoopRow } from '../loop-state/projection.js';
import { subagentsOfLoop } from './side-work.js';
import { lanesOf, type LaneRow } from '../loop-state/lanes.js';

type Standing = Pick<LoopView, 'state' | 'reason' | 'detail'> & Partial<Pick<LoopView, 'retryAt'>>;

const active = (detail: string): Standing => ({ state: 'active', reason: null, detail });

const atGate = (until: string | null): Standing => ({
  state: 'waiting',
  reason: 'quota',
  detail: quotaSentence(until),
  retryAt: until,
});

function duringTurn(state: State, turn: NonNullable<LoopRow['turn']>, now: string): Standing {
  const session = state.must('sessions', turn.sessionId);
  if (session.status === 'waiting')
    return { state: 'waiting', reason: 'approval', detail: 'The agent needs an approval.' };
  if (session.status === 'queued' && turnsAllowedBy(state, gateOf(session), now) === 'none')
    return atGate(closedUntil(state, gateOf(session), now));
  if (turn.purpose === 'review')
    return { state: 'waiting', reason: 'review', detail: 'The final review is under way.' };
  const { delayedBy } = state.must('turns', turn.id);
  if (delayedBy === 'capacity')
    return { state: 'waiting', reason: 'capacity', detail: 'Waiting for a free place on the host.' };
  return active(titleOf(session));
}

/** A job waits only if each of its lanes does. */
function inLanes(state: State, lanes: LaneRow[], now: string): Standing {
  const all = state.each(lanes, ({ id }) => standingOf(state, state.must('loops', id), now));
  const waiting = all.filter((lane) => lane.state === 'waiting');
  return waiting[0] && waiting.length === all.length
    ? waiting[0]
    : active(`${counted(all.length, 'lane')} at work.`);
}

function duringLanding({ status, into, needsOwner, detail }: LandingView): Standing | undefined {
  if (status !== 'queued' && status !== 'checking') return undefined;
  return needsOwner ? { state: 'waiting', reason: 'landing', detail } : active(`Landing on ${into}.`);
}

function standingOf(state: State, loop: LoopRow, now: string): Standing {
  const { setback } = loop;
  if (loop.summary) return { state: 'completed', reason: null, detail: null };
  if (!loop.enabled)
    return {
      state: 'stopped',
      reason: loop.stopReason,
      detail: loop.stopReason === 'archived' ? 'The workspace was archived.' : 'You stopped it.',
    };
  if (loop.block) return { state: 'blocked', ...loop.block };
  const { folderProblem, landing } = state.must('workspaces', loop.id);
  if (folderProblem) return { state: 'waiting', reason: 'folder', detail: folderProblem.detail };
  if (loop.turn?.isOpen) return duringTurn(state, loop.turn, now);
  if (ownersOpenReviews(state, loop.id).length > 0)
    return { state: 'waiting', reason: 'review', detail: 'Your review is under way.' };
  if (subagentsOfLoop(state, loop).length > 0)
    return { state: 'waiting', reason: 'subagents', detail: 'Its sub-agents are still working.' };
  if (setback?.retryAt && setback.retryAt > now)
    return { state: 'waiting', reason: 'retry', detail: setback.detail, retryAt: setback.retryAt };
  const lanes = loop.parallel === null ? [] : lanesOf(state, loop.id);
  const busyLanes = lanes.filter(({ task }) => task);
  if (busyLanes.length > 0) return inLanes(state, busyLanes, now);
  if (lanes.some(({ id }) => state.must('verifiers', id).lastFinishedId === null))
    return active('Setting up its lanes.');
  const landed = landing && duringLanding(landing);
  if (landed) return landed;
  const busy = whatBlocksTurns(state, state.must('workspaces', loop.id));
  if (busy) return active(busy);
  if (state.must('verifiers', loop.id).due) return active('Waiting to run the checks.');
  const { waitsUntil } = iterationAgent(state, loop, now);
  if (waitsUntil) return atGate(waitsUntil);
  return waitsForAnswer(state, loop)
    ? { state: 'waiting', reason: 'question', detail: 'The agent has a question for you.' }
    : active('Choosing the next step.');
}

/** A lost instruction keeps the block until the owner has settled it. */
export const canResume = (state: State, loop: LoopRow): boolean =>
  loop.enabled && loop.block !== null && !hasLostInstruction(state, loop.id);

const NEVER_ENABLED = {
  enabled: false,
  phase: null,
  state: 'stopped',
  reason: null,
  detail: null,
  resumable: false,
  iteration: 0,
  retryAt: null,
  goal: null,
  limits: DEFAULT_LOOP_LIMITS,
  fallback: null,
  finalReview: null,
  parallel: null,
  land: false,
  pullRequest: null,
  spend: { agentSeconds: 0, costUsd: 0, tokens: 0 },
  sessionId: null,
  taskId: null,
  summary: null,
} as const;

export function loopViewOf(state: State, workspaceId: string, now: string): LoopView {
  const { done, total } = state.must('taskLists', workspaceId);
  const loop = state.get('loops', workspaceId);
  if (!loop) return { ...NEVER_ENABLED, tasks: { done, total } };
  const { enabled, phase, iteration, goal, limits, fallback, finalReview, parallel, land, summary, turn } =
    loop;
  return {
    enabled,
    phase,
    retryAt: null,
    ...standingOf(state, loop, now),
    resumable: canResume(state, loop),
    iteration,
    goal,
    limits,
    fallback,
    finalReview,
    parallel,
    land,
    pullRequest: loop.pullRequest,
    spend: spendAt(state, loop, now),
    tasks: { done, total },
    sessionId: turn?.sessionId ?? null,
    taskId: turn?.taskId ?? null,
    summary,
  };
}
