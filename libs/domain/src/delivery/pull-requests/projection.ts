import type { FollowedPullRequest, PullRequestLink } from '#events';
import { put, update, type Patch, type Projector, type Recorded } from '../../engine/projector.js';
import type { State } from '../../engine/state.js';
import { isProvenPush } from '../git/projection.js';

/** A workspace's latest pull request, as it was last seen. */
export interface PullRequestRow extends Omit<FollowedPullRequest, 'feedback' | 'needsOwner'> {
  /** The workspace's. */
  id: string;
  position: number;
  host: string;
  /** It is open, and its workspace is not archived. */
  isFollowed: boolean;
  /** The commit that the workspace last pushed, or began on. */
  pushed: string | null;
  /** The head that this push replaced, for as long as the forge may still show it. */
  replaced: { head: string; at: string } | null;
  /** A job was told to end in it. */
  endsJob: boolean;
  /** The position of the latest news that may need the owner. */
  newsAt: number;
}

declare module '../../engine/tables.js' {
  interface Rows {
    pullRequests: PullRequestRow;
  }
}

export const isOpen = ({ state }: Pick<PullRequestRow, 'state'>): boolean =>
  state === 'open' || state === 'draft';

export function openPullRequestOf(state: State, workspaceId: string): PullRequestRow | undefined {
  const pullRequest = state.get('pullRequests', workspaceId);
  return pullRequest && isOpen(pullRequest) ? pullRequest : undefined;
}

type InWorkspace = { position: number; data: { workspaceId: string } };

const change = (state: State, { data: { workspaceId } }: InWorkspace, patch: Patch<PullRequestRow>) =>
  state.get('pullRequests', workspaceId) ? update(state, 'pullRequests', workspaceId, patch) : [];

const tell = (state: State, event: InWorkspace, patch: Partial<PullRequestRow> = {}) =>
  change(state, event, { ...patch, newsAt: event.position });

const NEW_HEAD = { checks: [], conflicts: false };

function unseen(state: State, { position, data }: InWorkspace, link: PullRequestLink): PullRequestRow {
  const { id, host, archived, existingBranch } = state.must('workspaces', data.workspaceId);
  const blank = { title: '', head: null, base: null, review: null, problem: null, otherWork: null };
  const standing = {
    isFollowed: !archived,
    pushed: existingBranch?.remote ? existingBranch.tip : null,
    replaced: null,
    endsJob: false,
    newsAt: 0,
  };
  return { ...link, ...blank, ...NEW_HEAD, ...standing, id, position, host, state: 'open' };
}

function pushed(
  { head }: PullRequestRow,
  { time: at, data: { commit } }: Recorded<'BranchPushed' | 'PullRequestOpened'>,
) {
  if (commit === undefined) return {};
  return {
    pushed: commit,
    ...(commit !== head && { ...NEW_HEAD, head: commit, replaced: head === null ? null : { head, at } }),
  };
}

const followAgain = (event: InWorkspace, state: State) =>
  change(state, event, (row) => ({ isFollowed: isOpen(row) }));

const chooseActing = (state: State, workspaceId: string, act: boolean | undefined) =>
  act === undefined ? [] : update(state, 'workspaces', workspaceId, { actsOnPullRequest: act });

export const pullRequestProjector: Projector = {
  WorkspaceCreated: (event, state) =>
    event.data.pullRequest ? put('pullRequests', unseen(state, event, event.data.pullRequest)) : [],
  PullRequestOpened(event, state) {
    const { workspaceId, operationId, commit, ...link } = event.data;
    const last = openPullRequestOf(state, workspaceId);
    const row = last?.url === link.url ? last : unseen(state, event, link);
    const endsJob = row.endsJob || isProvenPush(state.must('operations', operationId).action);
    return [
      ...put('pullRequests', { ...row, ...pushed(row, event), endsJob }),
      ...update(state, 'workspaces', workspaceId, { pullRequest: link }),
    ];
  },
  BranchPushed: (event, state) => change(state, event, (row) => (isOpen(row) ? pushed(row, event) : {})),

  PullRequestActingChosen: ({ data }, state) => chooseActing(state, data.workspaceId, data.act),
  LoopEnabled(event, state) {
    const { workspaceId, pullRequest, followsUp } = event.data;
    return pullRequest && !followsUp
      ? [...chooseActing(state, workspaceId, pullRequest.act), ...change(state, event, { endsJob: true })]
      : [];
  },
  WorkspaceArchived: (event, state) => change(state, event, { isFollowed: false }),
  WorkspaceUnarchived: followAgain,
  WorkspaceRestored: followAgain,

  PullRequestChanged(event, state) {
    const { workspaceId, url: _, was, isPartial, otherWork = null, ...seen } = event.data;
    const isFollowed = isOpen(seen) && !state.must('workspaces', workspaceId).archived;
    return change(state, event, ({ head }) => ({
      ...(head !== seen.head && { ...NEW_HEAD, replaced: null }),
      ...seen,
      otherWork,
      isFollowed,
    }));
  },
  PullRequestChecksChanged: (event, state) =>
    change(state, event, { checks: event.data.checks, replaced: null }),
  PullRequestCheckFailed: (event, state) => tell(state, event),
  PullRequestConflictChanged: (event, state) =>
    (event.data.conflicts ? tell : change)(state, event, { conflicts: event.data.conflicts }),
  PullRequestReviewChanged: (event, state) =>
    (event.data.review ? tell : change)(state, event, { review: event.data.review }),
  PullRequestCommented: (event, state) => (event.data.isOwn ? [] : tell(state, event)),
  PullRequestProblemChanged: (event, state) => change(state, event, { problem: event.data.problem }),
};
