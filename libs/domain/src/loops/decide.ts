import { DEFAULT_LOOP_LIMITS, type LoopStart, type Outcome } from '#events';
import { instructionsIn } from '../instructions/projection.js';
import { reviewerSettings } from '../reviews/open.js';
import { refuseUnoffered } from '../sessions/settings.js';
import { accept, refuse, type Deciders, type Refusal } from '../state/decision.js';
import type { State } from '../state/state.js';
import type { LoopRow } from './projection.js';
import { loopViewOf } from './views.js';

function enable(
  state: State,
  workspaceId: string,
  { goal, brainstormModel, limits, finalReview }: LoopStart,
): Outcome[] | Refusal {
  if (goal === undefined && state.must('taskLists', workspaceId).total === 0) return refuse('loop_empty');
  const workspace = state.must('workspaces', workspaceId);
  const reviewer = finalReview ? reviewerSettings(workspace, finalReview) : null;
  const refusal = reviewer && refuseUnoffered(state.must('hosts', workspace.host), reviewer, finalReview);
  if (refusal) return refusal;
  const chosen = {
    finalReview: reviewer,
    goal: goal ?? null,
    brainstormModel: brainstormModel ?? null,
    limits: { ...DEFAULT_LOOP_LIMITS, ...limits },
  };
  return [
    { type: 'LoopEnabled', data: { workspaceId, ...chosen } },
    { type: 'ChecksQueued', data: { workspaceId, baseline: true } },
  ];
}

/** The baseline stays: a new one would bless whatever the agent did to protected files. */
function resume(state: State, loop: LoopRow, { goal, limits }: LoopStart): Outcome[] | Refusal {
  if (goal !== undefined && goal !== loop.goal) return refuse('loop_running');
  const workspaceId = loop.id;
  const outcomes: Outcome[] = limits
    ? [{ type: 'LoopLimitsChosen', data: { workspaceId, limits: { ...loop.limits, ...limits } } }]
    : [];
  const canResume = loop.block !== null && instructionsIn(state, workspaceId, 'unknown').length === 0;
  return canResume ? [...outcomes, { type: 'LoopResumed', data: { workspaceId } }] : outcomes;
}

const acceptWithLoop = (workspaceId: string, now: string, outcomes: Outcome[]) =>
  accept(outcomes, (after) => loopViewOf(after, workspaceId, now));

export const loopDeciders: Deciders = {
  LoopRequested(state, { workspaceId, ...start }, { now }) {
    if (state.must('workspaces', workspaceId).archived) return refuse('workspace_archived');
    const loop = state.get('loops', workspaceId);
    const outcomes = loop?.enabled ? resume(state, loop, start) : enable(state, workspaceId, start);
    return Array.isArray(outcomes) ? acceptWithLoop(workspaceId, now, outcomes) : outcomes;
  },

  LoopStopRequested(state, { workspaceId }, { now }) {
    const loop = state.get('loops', workspaceId);
    if (!loop?.enabled) return acceptWithLoop(workspaceId, now, []);
    return acceptWithLoop(workspaceId, now, [
      { type: 'LoopStopped', data: { workspaceId, reason: 'owner' } },
    ]);
  },

  LoopMarkedReady(state, data) {
    const loop = state.get('loops', data.workspaceId);
    if (!loop?.enabled) return refuse('loop_not_enabled');
    if (loop.phase !== 'grooming') return accept([]);
    if (state.must('taskLists', loop.id).total === 0)
      return refuse('loop_empty', 'There are no tasks yet. Create them first.');
    return accept([{ type: 'GroomingFinished', data }]);
  },
};
