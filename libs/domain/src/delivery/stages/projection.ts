import type { DeliveryStage, OutcomeType } from '#events';
import type { WorkspaceRow } from '../../core/workspaces/projection.js';
import { handle, put, type Handlers, type Projector, type Recorded } from '../../engine/projector.js';
import type { State } from '../../engine/state.js';
import { feedbackOf } from '../pull-requests/feedback.js';
import { isOpen, type PullRequestRow } from '../pull-requests/projection.js';

type Milestone = WorkspaceRow['milestone'];

const reached = (stage: NonNullable<Milestone>['stage'], state: State, workspaceId: string): Milestone[] => [
  { stage, tree: state.must('savedTrees', workspaceId).current },
];

/** An empty list leaves the milestone as it is. */
const MILESTONES: Handlers<Milestone> = {
  LoopCompleted({ data: { workspaceId } }, state) {
    const { baseBranch, milestone, jobId } = state.must('workspaces', workspaceId);
    const { first, current } = state.must('savedTrees', workspaceId);
    const isUndelivered = baseBranch !== null && jobId === null && !milestone && current !== first;
    return isUndelivered ? reached('ready_to_land', state, workspaceId) : [];
  },
  LoopEnabled: () => [null],
  BranchLanded: ({ data }, state) => reached('merged', state, data.workspaceId),
  BranchMerged: ({ data }, state) => reached('merged', state, data.workspaceId),
  PullRequestChanged: ({ data }, state) =>
    data.state !== 'merged' ? [] : data.isPartial ? [null] : reached('merged', state, data.workspaceId),
  /** What was true of other files says nothing of these. */
  CheckpointSaved: ({ data }, state) =>
    state.must('workspaces', data.workspaceId).milestone?.tree === data.tree ? [] : [null],
};

const OTHER_NEWS: OutcomeType[] = [
  'WorkspaceCreated',
  'LandingQueued',
  'LandingSetBack',
  'LandingFailed',
  'LandingWithdrawn',
  'BranchPushed',
  'PullRequestOpened',
  'PullRequestChecksChanged',
  'PullRequestConflictChanged',
  'PullRequestReviewChanged',
  'PullRequestCommented',
  'PullRequestThreadChanged',
  'FeedbackDismissed',
  'FeedbackAnswered',
];

function stageOnForge(state: State, { id, checks, conflicts, review }: PullRequestRow): DeliveryStage {
  if (checks.some(({ status }) => status === 'failed')) return 'ci_failing';
  if (conflicts) return 'conflicts';
  const awaitsAnswer = feedbackOf(state, id).some(
    ({ kind, stands, trustedOccurrence, round }) =>
      kind === 'thread' && stands && (trustedOccurrence !== null || round?.stage === 'working'),
  );
  return awaitsAnswer ? 'changes_requested' : (review ?? 'in_review');
}

function stageOf(
  state: State,
  { id, landing, pullRequest: link }: WorkspaceRow,
  milestone: Milestone,
): DeliveryStage | null {
  if (landing && landing.status !== 'landed') return landing.status === 'failed' ? null : 'landing';
  const pullRequest = link ? state.get('pullRequests', id) : undefined;
  if (pullRequest && isOpen(pullRequest)) return stageOnForge(state, pullRequest);
  return pullRequest?.state === 'closed' && milestone?.stage !== 'merged'
    ? 'closed'
    : (milestone?.stage ?? null);
}

function restage(event: Recorded, state: State) {
  const workspace = state.must('workspaces', event.subject);
  const [milestone = workspace.milestone] = handle(MILESTONES, event, state);
  const stage = stageOf(state, workspace, milestone);
  return stage === workspace.stage && milestone === workspace.milestone
    ? []
    : put('workspaces', { ...workspace, milestone, stage });
}

/** Shows on the workspace how far its work has come. It reads landings and pull requests as this event left them. */
export const stageProjector: Projector = Object.fromEntries(
  [...Object.keys(MILESTONES), ...OTHER_NEWS].map((type) => [type, restage]),
);
