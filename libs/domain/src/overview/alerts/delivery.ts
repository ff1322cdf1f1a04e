import type { Alert } from '#events';
import { hasLoopOn } from '../../automation/loop-state/enabled.js';
import { titleOf } from '../../delivery/pull-requests/feedback.js';
import { feedbackIn, pullRequestNeedsOwner } from '../../delivery/pull-requests/views.js';
import type { Handlers } from '../../engine/projector.js';
import type { State } from '../../engine/state.js';
import { alert, isLane } from './alert.js';

type InWorkspace = { position: number; data: { workspaceId: string } };

/** Where an open pull request stands now, and what it asks of the owner. */
export function pullRequestAlert(state: State, workspaceId: string): Alert[] {
  const { url, problem } = state.must('pullRequests', workspaceId);
  const { stage } = state.must('workspaces', workspaceId);
  const open = feedbackIn(state, workspaceId, 'open', 'waiting', 'working').map((row) => `${titleOf(row)}.`);
  const isOwners = pullRequestNeedsOwner(state, workspaceId) || (open.length === 0 && stage !== 'in_review');
  const message = [url, ...(problem?.needsOwner ? [problem.detail] : open)].join(' ');
  return alert(state, isOwners ? 'needs_you' : 'progress', { workspaceId }, message, stage);
}

/** A review's many comments come together, and only the last is told. */
function ofForge({ position, data: { workspaceId } }: InWorkspace, state: State): Alert[] {
  const pullRequest = state.get('pullRequests', workspaceId);
  return pullRequest?.isFollowed && pullRequest.newsAt === position
    ? pullRequestAlert(state, workspaceId)
    : [];
}

export const DELIVERY_ALERTS: Handlers<Alert> = {
  LandingQueued: ({ data }, state) =>
    isLane(state, data)
      ? []
      : alert(state, 'progress', data, `${data.commit.slice(0, 7)} is queued.`, 'landing'),
  // A loop that lands tells of it as it completes.
  BranchLanded: ({ data }, state) =>
    isLane(state, data) || state.get('loops', data.workspaceId)?.land
      ? []
      : alert(state, 'progress', data, `It landed on ${data.into}.`, 'merged'),
  LandingHeld: ({ data }, state) =>
    state.must('workspaces', data.workspaceId).landing?.needsOwner
      ? alert(state, 'needs_you', data, data.detail)
      : [],
  // A loop blocks on it, and says so.
  LandingFailed: ({ data }, state) =>
    state.must('workspaces', data.workspaceId).landing?.needsOwner &&
    !hasLoopOn(state, data.workspaceId) &&
    !isLane(state, data)
      ? alert(state, 'needs_you', data, `The branch could not land. ${data.detail}`)
      : [],

  PullRequestCheckFailed: ofForge,
  PullRequestConflictChanged: ofForge,
  PullRequestReviewChanged: ofForge,
  PullRequestCommented: ofForge,
  PullRequestProblemChanged: ({ data }, state) =>
    data.problem?.needsOwner && state.get('pullRequests', data.workspaceId)?.problem?.needsOwner
      ? alert(state, 'needs_you', data, data.problem.detail)
      : [],
  PullRequestChanged({ data }, state) {
    if (data.state === data.was || (data.state !== 'merged' && data.state !== 'closed')) return [];
    const kept = data.otherWork ? ` The workspace is not archived. ${data.otherWork}` : '';
    return alert(
      state,
      data.state === 'merged' ? 'completed' : 'needs_you',
      data,
      data.url + kept,
      data.state,
    );
  },
};
