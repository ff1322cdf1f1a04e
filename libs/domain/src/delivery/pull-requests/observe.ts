import { LIMITS, shorten, type ForgeCheck, type ForgeProblem, type Outcome, type OutcomeData } from '#events';
import { fingerprint } from '../../core/workspaces/decide.js';
import type { State } from '../../engine/state.js';
import { feedbackAbout, feedbackIds, feedbackOf, type FeedbackRow } from './feedback.js';
import { otherWorkIn } from './other-work.js';
import { isOpen, type PullRequestRow } from './projection.js';

type Failure = Omit<OutcomeData<'PullRequestCheckFailed'>, 'workspaceId' | 'url' | 'head'>;
type Comment = Omit<OutcomeData<'PullRequestCommented'>, 'workspaceId' | 'url'>;

/** After this, an old head is no lag: someone has pushed it again. */
const MAX_LAG_MS = 10 * 60_000;

/** What one look at the forge showed of a pull request. */
export interface ForgeSighting extends Pick<PullRequestRow, 'url' | 'state' | 'title' | 'review'> {
  at: string;
  head: string;
  base: string;
  /** The latest run of each, on the head. */
  checks: ForgeCheck[];
  failures: Failure[];
  /** Null while the forge is working it out. */
  conflicts: boolean | null;
  baseCommit: string | null;
  /** Left out if nothing suggests that they have changed. Resolved ones are not among them. */
  threads?: { unresolvedIds: string[]; comments: Comment[] };
  /** For a merged one: what the workspace's folder holds beyond it. */
  inFolder: string | null;
}

/** The forge has yet to show Reprise's last push, so what it says of checks and conflicts is about an old commit. */
export const isBehind = ({ replaced }: PullRequestRow, { head, at }: { head: string; at: string }): boolean =>
  head === replaced?.head && Date.parse(at) - Date.parse(replaced.at) < MAX_LAG_MS;

export const isKnownFailure = (row: FeedbackRow | undefined, head: string, runId: string): boolean =>
  row?.stands === true && row.occurrence === head && row.source === runId;

function ofState(state: State, known: PullRequestRow, seen: ForgeSighting): Outcome[] {
  const { id: workspaceId, url } = known;
  const head = isOpen(seen) && isBehind(known, seen) ? (known.head ?? seen.head) : seen.head;
  const now = { head, state: seen.state, title: shorten(seen.title, LIMITS.title), base: seen.base };
  if (fingerprint({ ...known, ...now }) === fingerprint(known)) return [];
  const { actsOnPullRequest, archived } = state.must('workspaces', workspaceId);
  const isToGo =
    seen.state === 'merged' && known.state !== 'merged' && (known.endsJob || actsOnPullRequest) && !archived;
  const otherWork = isToGo ? otherWorkIn(state, workspaceId, seen.inFolder) : undefined;
  return [
    {
      type: 'PullRequestChanged',
      data: {
        workspaceId,
        url,
        ...now,
        was: known.state,
        otherWork,
        ...(seen.inFolder !== null && { isPartial: true }),
      },
    },
    ...(isToGo && !otherWork ? [{ type: 'WorkspaceArchived', data: { workspaceId } } as const] : []),
  ];
}

function ofHead(state: State, known: PullRequestRow, seen: ForgeSighting): Outcome[] {
  const { head, checks, conflicts, baseCommit } = seen;
  const of = { workspaceId: known.id, url: known.url, head };
  const before = head === known.head ? known : { checks: [], conflicts: false };
  const outcomes: Outcome[] = [];
  if (fingerprint(checks) !== fingerprint(before.checks))
    outcomes.push({ type: 'PullRequestChecksChanged', data: { ...of, checks } });
  for (const failure of seen.failures)
    if (!isKnownFailure(feedbackAbout(state, known.id, 'check', failure.name), head, failure.runId))
      outcomes.push({ type: 'PullRequestCheckFailed', data: { ...of, ...failure } });
  // A conflict that a push has settled is told too, which ends its count of rounds.
  const isSettled = conflicts === false && Boolean(feedbackAbout(state, known.id, 'conflict', '')?.rounds);
  if (conflicts !== null && (conflicts !== before.conflicts || isSettled))
    outcomes.push({ type: 'PullRequestConflictChanged', data: { ...of, conflicts, baseCommit } });
  return outcomes;
}

function ofThreads(
  state: State,
  { id: workspaceId, url }: PullRequestRow,
  { threads }: ForgeSighting,
): Outcome[] {
  if (!threads) return [];
  const known = feedbackOf(state, workspaceId).filter(({ kind }) => kind === 'thread');
  const commentIds = new Set(known.flatMap((thread) => thread.commentIds));
  return [
    ...known
      .filter(({ subject, stands }) => stands !== threads.unresolvedIds.includes(subject))
      .map(({ subject, stands }): Outcome => ({
        type: 'PullRequestThreadChanged',
        data: { workspaceId, url, threadId: subject, resolved: stands },
      })),
    ...threads.comments
      .filter(({ commentId }) => !commentIds.has(commentId))
      .map((comment): Outcome => ({ type: 'PullRequestCommented', data: { workspaceId, url, ...comment } })),
  ];
}

/** With null, the forge has answered. The wording of one problem may differ from try to try, which is no news. */
export function noteProblem(state: State, workspaceId: string, problem: ForgeProblem | null): Outcome[] {
  const known = state.get('pullRequests', workspaceId);
  const gist = (each: ForgeProblem | null) => fingerprint(each && { ...each, detail: '' });
  return known && gist(known.problem) !== gist(problem)
    ? [{ type: 'PullRequestProblemChanged', data: { workspaceId, url: known.url, problem } }]
    : [];
}

/** What is new in a sighting. Seen twice, it is no news. */
export function notePullRequest(state: State, workspaceId: string, seen: ForgeSighting): Outcome[] {
  const known = state.get('pullRequests', workspaceId);
  if (known?.url !== seen.url) return [];
  const { url, head, review } = seen;
  const reviewed: Outcome[] =
    review === known.review
      ? []
      : [{ type: 'PullRequestReviewChanged', data: { workspaceId, url, head, review } }];
  return [
    ...ofState(state, known, seen),
    ...(isOpen(seen) && !isBehind(known, seen) ? ofHead(state, known, seen) : []),
    ...(isOpen(seen) ? [...ofThreads(state, known, seen), ...reviewed] : []),
  ];
}

export function noteReply(state: State, feedbackId: string, error: string | null): Outcome[] {
  const row = state.get('feedback', feedbackId);
  return row?.round?.stage === 'answering'
    ? [{ type: 'FeedbackAnswered', data: { ...feedbackIds(row), error } }]
    : [];
}
