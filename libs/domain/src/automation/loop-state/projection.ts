import type {
  LoopPhase,
  LoopPurpose,
  LoopSpend,
  LoopView,
  JobIssue,
  LoopSummary,
  OutcomeData,
  TurnOrigin,
} from '#events';
import { loopServedBy } from './managed.js';
import { put, update, type Patch, type Projector } from '../../engine/projector.js';
import type { State } from '../../engine/state.js';
import { MILESTONES } from '../../proof/tasks/projection.js';
import { hasLoopOn } from './enabled.js';

export interface LoopRow extends Omit<
  OutcomeData<'LoopEnabled'>,
  'workspaceId' | 'continues' | 'groomed' | 'parallel' | 'pullRequest' | 'followsUp'
> {
  /** The workspace's. */
  id: string;
  position: number;
  /** Where its job began. A loop that takes up a stopped one keeps that one's. */
  jobPosition: number;
  /** The goal that its job began with, which a start with no goal keeps. */
  jobGoal: string | null;
  enabled: boolean;
  blockOnMissingProgram: boolean;
  parallel: number | null;
  land: boolean;
  pullRequest: LoopView['pullRequest'];
  issues: JobIssue[];
  phase: LoopPhase;
  block: Omit<OutcomeData<'LoopBlocked'>, 'workspaceId'> | null;
  stopReason: OutcomeData<'LoopStopped'>['reason'] | null;
  /** The position at which it was stopped, or 0. */
  stoppedAt: number;
  summary: LoopSummary | null;
  /** Its running or last turn. */
  turn: {
    id: string;
    sessionId: string;
    purpose: LoopPurpose;
    taskId: string | null;
    isOpen: boolean;
    isExcused: boolean;
  } | null;
  iteration: number;
  /** The last iteration was lost, so the next has the same number. */
  repeats: boolean;
  /** Iterations in a row without progress. */
  stalls: number;
  /** A failure that is retried. `count` is how many came in a row. */
  setback: { detail: string; count: number; retryAt: string | null } | null;
  spend: LoopSpend;
  resumedAt: string | null;
  /** Its latest final review, and how many ended without approval. */
  reviewId: string | null;
  rejections: number;
}

declare module '../../engine/tables.js' {
  interface Rows {
    loops: LoopRow;
  }
}

export const LOOP_FEATURE = 'loop';

/** A loop that was stopped and started anew disowns the turns of the one before. */
export const loopOrigin = (loop: LoopRow): TurnOrigin => ({
  feature: LOOP_FEATURE,
  id: String(loop.position),
});

export function loopBehind(state: State, turnId: string): LoopRow | undefined {
  const { origin, workspaceId } = state.must('turns', turnId);
  const loop = origin?.feature === LOOP_FEATURE ? state.must('loops', workspaceId) : undefined;
  return loop?.turn?.id === turnId ? loop : undefined;
}

const change = (state: State, { workspaceId }: { workspaceId: string }, patch: Patch<LoopRow>) =>
  update(state, 'loops', workspaceId, patch);

const excused = ({ turn }: LoopRow) => ({ turn: turn && { ...turn, isExcused: true } });

function reach(milestone: number) {
  return ({ data }: { data: { workspaceId: string; taskId: string } }, state: State) => {
    const isProgress =
      hasLoopOn(state, data.workspaceId) && state.must('tasks', data.taskId).milestone < milestone;
    return isProgress ? change(state, data, (loop) => ({ stalls: 0, ...excused(loop) })) : [];
  };
}

const addSpend = (loop: LoopRow, { agentSeconds = 0, costUsd = 0, tokens = 0 }: Partial<LoopSpend>) => ({
  spend: {
    agentSeconds: loop.spend.agentSeconds + agentSeconds,
    costUsd: loop.spend.costUsd + costUsd,
    tokens: loop.spend.tokens + tokens,
  },
});

/** A sub-agent's spending comes as an event of the loop's own workspace. */
function spend(state: State, sessionId: string, spent: Partial<LoopSpend>) {
  const session = state.must('sessions', sessionId);
  const loop = session.rootSessionId === null ? loopServedBy(state, session) : undefined;
  return loop && !loop.summary ? put('loops', { ...loop, ...addSpend(loop, spent) }) : [];
}

const PHASES = {
  grooming: 'grooming',
  work: 'execution',
  finalization: 'finalization',
  review: 'finalization',
} as const;

export const isIteration = (purpose?: LoopPurpose) => purpose !== 'intake' && purpose !== 'review';

export const loopProjector: Projector = {
  LoopEnabled: ({ position, data: { workspaceId, continues, groomed, followsUp, ...chosen } }, state) => {
    const last = state.get('loops', workspaceId);
    return put('loops', {
      ...chosen,
      id: workspaceId,
      position,
      jobPosition: continues ? state.must('loops', workspaceId).jobPosition : position,
      jobGoal: continues ? state.must('loops', workspaceId).jobGoal : chosen.goal,
      enabled: true,
      blockOnMissingProgram: chosen.blockOnMissingProgram ?? false,
      parallel: chosen.parallel ?? null,
      land: chosen.land ?? false,
      pullRequest: chosen.pullRequest ?? null,
      issues: chosen.issues ?? (continues ? state.must('loops', workspaceId).issues : []),
      phase: chosen.goal === null || groomed ? 'execution' : 'grooming',
      block: null,
      stopReason: null,
      stoppedAt: 0,
      summary: null,
      turn: null,
      iteration: 0,
      repeats: false,
      stalls: 0,
      setback: null,
      resumedAt: null,
      reviewId: null,
      rejections: 0,
      spend: { agentSeconds: 0, costUsd: 0, tokens: 0 },
      ...(followsUp && last && { iteration: last.iteration, spend: last.spend }),
    });
  },
  LoopLimitsChosen: ({ data }, state) => change(state, data, { limits: data.limits }),
  LoopFallbackChosen: ({ data }, state) => change(state, data, { fallback: data.fallback }),
  LoopResumed: ({ time, data }, state) =>
    change(state, data, ({ block, rejections }) => ({
      block: null,
      stalls: 0,
      setback: null,
      resumedAt: time,
      rejections: block?.reason === 'review_unresolved' ? 0 : rejections,
    })),
  ReviewOpened: ({ data }, state) => (data.forLoop ? change(state, data, { reviewId: data.sessionId }) : []),
  ReviewCompleted({ data }, state) {
    const { forLoop, verdict } = state.must('reviews', data.sessionId);
    return forLoop && !verdict?.approved
      ? change(state, data, ({ rejections }) => ({ rejections: rejections + 1 }))
      : [];
  },
  GroomingFinished: ({ data }, state) =>
    change(state, data, (loop) => ({ phase: 'execution', stalls: 0, ...excused(loop) })),

  LoopTurnQueued: ({ data: { turnId, sessionId, purpose, taskId, iteration, ...data } }, state) =>
    change(state, data, ({ phase, repeats }) => ({
      turn: { id: turnId, sessionId, purpose, taskId, isOpen: true, isExcused: false },
      phase: purpose === 'intake' || purpose === 'diagnostic' ? phase : PHASES[purpose],
      iteration,
      repeats: repeats && !isIteration(purpose),
    })),
  LoopTurnEnded: ({ data: { lost, setback, ...data } }, state) =>
    change(state, data, (loop) => {
      const counts = isIteration(loop.turn?.purpose);
      const count = (loop.setback?.count ?? 0) + 1;
      return {
        turn: loop.turn && { ...loop.turn, isOpen: false },
        repeats: counts ? lost : loop.repeats,
        stalls: loop.stalls + Number(counts && !lost && !loop.turn?.isExcused),
        // A restart or a usage limit in between neither adds to a row of failures nor ends it.
        setback:
          setback?.kind === 'retry'
            ? { detail: setback.detail, count, retryAt: null }
            : lost
              ? loop.setback
              : null,
      };
    }),
  LoopRetryScheduled: ({ data }, state) =>
    change(state, data, ({ setback }) => ({ setback: setback && { ...setback, retryAt: data.retryAt } })),

  LoopBlocked: ({ data: { reason, detail, ...data } }, state) =>
    change(state, data, { block: { reason, detail } }),
  LoopStopped: ({ position, data }, state) =>
    change(state, data, { enabled: false, block: null, stopReason: data.reason, stoppedAt: position }),
  LoopCompleted: ({ data }, state) =>
    change(state, data, { enabled: false, block: null, phase: 'finalization', summary: data.summary }),

  TaskStarted: reach(MILESTONES.in_progress),
  TaskCompleted: reach(MILESTONES.done),
  // An iteration that parks its task was not stuck, although it made no progress.
  QuestionAsked: ({ data }, state) => (data.inLoop ? change(state, data, excused) : []),
  SubagentSpent: ({ data }, state) => change(state, data, (loop) => addSpend(loop, data)),
  LaneSpent: ({ data }, state) => change(state, data, (loop) => addSpend(loop, data)),
  LaneStepped: ({ data }, state) =>
    data.iteration === undefined
      ? []
      : change(state, data, { iteration: data.iteration, phase: 'execution' }),
  UsageReported: ({ data }, state) => spend(state, data.sessionId, data),
  TurnEnded: ({ data }, state) => spend(state, data.sessionId, { agentSeconds: data.workedMs / 1000 }),
};
