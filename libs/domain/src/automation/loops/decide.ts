import {
  DEFAULT_LOOP_LIMITS,
  type AgentChoice,
  type LoopLimits,
  type LoopStart,
  type Outcome,
} from '#events';
import { reviewerSettings } from '../reviews/open.js';
import { refuseUnoffered } from '../../core/hosts/settings.js';
import { accept, refuse, type Deciders, type Refusal } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import type { LoopRow } from '../loop-state/projection.js';
import { hasUnfinishedJob } from '../loop-state/unfinished.js';
import { jobTakenUp } from './same-job.js';
import { canResume, loopViewOf } from './views.js';

function fallbackOf({ fallback }: LoopStart): AgentChoice | null {
  if (!fallback) return null;
  return { model: null, effort: null, ...(typeof fallback === 'string' ? { agent: fallback } : fallback) };
}

/** It is first used hours later, with nobody watching, so a fault must show now. */
function refuseFallback(
  state: State,
  workspaceId: string,
  fallback: AgentChoice | null,
): Refusal | undefined {
  const { host, settings } = state.must('workspaces', workspaceId);
  if (!fallback) return undefined;
  if (fallback.agent === settings.agent)
    return refuse(
      'invalid_request',
      'fallback: a usage limit stops the whole agent, so choose another than the workspace’s.',
    );
  const refusal = refuseUnoffered(state.must('hosts', host), { ...settings, ...fallback });
  return refusal && { ...refusal, detail: refusal.detail.replace(/^settings/, 'fallback') };
}

function enable(
  state: State,
  workspaceId: string,
  {
    goal,
    brainstormModel,
    limits,
    finalReview,
    blockOnMissingProgram,
    parallel,
    land,
    pullRequest,
    issues,
  }: LoopStart,
  fallback: AgentChoice | null,
): Outcome[] | Refusal {
  if (goal === undefined && state.must('taskLists', workspaceId).total === 0) return refuse('loop_empty');
  const workspace = state.must('workspaces', workspaceId);
  if ((parallel || land || pullRequest) && workspace.isolation === 'none')
    return refuse(
      'not_a_worktree',
      'Lanes, landing and a job’s pull request need a workspace with a worktree and a branch of its own.',
    );
  if (land && pullRequest)
    return refuse('invalid_request', 'A job either lands or opens a pull request, not both.');
  if (land && workspace.baseBranch === null) return refuse('base_missing');
  const reviewer = finalReview ? reviewerSettings(workspace, finalReview) : null;
  const refusal = reviewer && refuseUnoffered(state.must('hosts', workspace.host), reviewer, finalReview);
  if (refusal) return refusal;
  const chosen = {
    fallback,
    finalReview: reviewer,
    goal: goal ?? null,
    brainstormModel: brainstormModel ?? null,
    limits: { ...DEFAULT_LOOP_LIMITS, ...limits },
    ...(blockOnMissingProgram && { blockOnMissingProgram }),
    ...(parallel && { parallel }),
    ...(land && { land }),
    ...(pullRequest && { pullRequest }),
    ...(issues && { issues }),
    ...jobTakenUp(state, workspaceId, goal),
  };
  return [
    { type: 'LoopEnabled', data: { workspaceId, ...chosen } },
    { type: 'ChecksQueued', data: { workspaceId, baseline: !hasUnfinishedJob(state, workspaceId) } },
  ];
}

const limitsChosen = (loop: LoopRow, limits: Partial<LoopLimits>): Outcome => ({
  type: 'LoopLimitsChosen',
  data: { workspaceId: loop.id, limits: { ...loop.limits, ...limits } },
});

function resume(
  state: State,
  loop: LoopRow,
  { goal, limits, fallback: given }: LoopStart,
  fallback: AgentChoice | null,
): Outcome[] | Refusal {
  if (goal !== undefined && goal !== loop.goal) return refuse('loop_running');
  const workspaceId = loop.id;
  const outcomes: Outcome[] = limits ? [limitsChosen(loop, limits)] : [];
  if (given !== undefined) outcomes.push({ type: 'LoopFallbackChosen', data: { workspaceId, fallback } });
  return canResume(state, loop) ? [...outcomes, { type: 'LoopResumed', data: { workspaceId } }] : outcomes;
}

export const acceptWithLoop = (workspaceId: string, now: string, outcomes: Outcome[]) =>
  accept(outcomes, (after) => loopViewOf(after, workspaceId, now));

export const loopDeciders: Deciders = {
  LoopRequested(state, { workspaceId, ...start }, { now }) {
    const { archived, jobId } = state.must('workspaces', workspaceId);
    if (archived) return refuse('workspace_archived');
    if (jobId !== null)
      return refuse('invalid_request', 'This is a lane. Start or resume the loop of its job.');
    const loop = state.get('loops', workspaceId);
    const fallback = fallbackOf(start);
    const outcomes =
      refuseFallback(state, workspaceId, fallback) ??
      (loop?.enabled ? resume(state, loop, start, fallback) : enable(state, workspaceId, start, fallback));
    return Array.isArray(outcomes) ? acceptWithLoop(workspaceId, now, outcomes) : outcomes;
  },

  /** It starts no loop that has ended meanwhile, and lifts no block but a limit's. */
  LoopChangeRequested(state, { workspaceId, limits }, { now }) {
    const loop = state.get('loops', workspaceId);
    if (!loop?.enabled) return refuse('loop_not_enabled');
    const outcomes = [limitsChosen(loop, limits)];
    if (loop.block?.reason === 'limit') outcomes.push({ type: 'LoopResumed', data: { workspaceId } });
    return acceptWithLoop(workspaceId, now, outcomes);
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
