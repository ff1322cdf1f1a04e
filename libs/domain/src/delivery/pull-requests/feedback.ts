import { shorten, type FeedbackView, type ReviewComment } from '#events';
import { patched, put, remove, update, type Patch, type Projector } from '../../engine/projector.js';
import type { State } from '../../engine/state.js';

const KEPT_COMMENTS = 8;

/** One try at a piece of feedback. */
interface Round {
  /** What it answers. */
  occurrence: string;
  stage: 'working' | 'answering' | 'done' | 'unchanged' | 'dismissed';
  taskId: string | null;
  /** The pull request's head as it began. */
  head: string | null;
  reply: string | null;
}

/** A check by its name, a thread, or the conflict with the base. The row stays from one head to the next. */
export interface FeedbackRow extends Pick<
  FeedbackView,
  'id' | 'kind' | 'url' | 'log' | 'comments' | 'rounds'
> {
  position: number;
  workspaceId: string;
  /** The check's name, or the thread's id on the forge. */
  subject: string;
  /** The check fails, the thread is unresolved, or the branches conflict. */
  stands: boolean;
  /** The head that it is about, or the thread's latest comment. Each acts once. */
  occurrence: string;
  seenAt: string;
  /** The latest occurrence that may start an agent without asking, until one is started. */
  trustedOccurrence: string | null;
  /** Someone without write access has written in it, and the owner has not handed that over. */
  hasStranger: boolean;
  /** The check's run, or the base's commit. */
  source: string | null;
  path: string | null;
  line: number | null;
  commentIds: string[];
  round: Round | null;
}

declare module '../../engine/tables.js' {
  interface Rows {
    feedback: FeedbackRow;
  }
}

export const feedbackOf = (state: State, workspaceId: string): FeedbackRow[] =>
  state.find('feedback', { workspaceId });

export const feedbackIds = ({ workspaceId, id }: FeedbackRow) => ({ workspaceId, feedbackId: id });

export const feedbackAbout = (
  state: State,
  workspaceId: string,
  kind: FeedbackRow['kind'],
  subject: string,
) => feedbackOf(state, workspaceId).find((row) => row.kind === kind && row.subject === subject);

/** Other sessions are shown it unmarked, so it holds nothing of a comment or a log. */
export function titleOf({ kind, subject, path, line }: FeedbackRow): string {
  if (kind === 'check') return `Failed check: ${shorten(subject, 100)}`;
  if (kind === 'conflict') return 'Conflict with the base branch';
  return path === null
    ? 'Review comment'
    : `Comment on ${shorten(path, 200)}${line === null ? '' : `:${line}`}`;
}

type Seen = { position: number; time: string; data: { workspaceId: string } };

function sight(
  state: State,
  event: Seen,
  kind: FeedbackRow['kind'],
  subject: string,
  patch: Patch<FeedbackRow>,
) {
  const { position, time: seenAt, data } = event;
  const { workspaceId } = data;
  const row = feedbackAbout(state, workspaceId, kind, subject) ?? {
    id: `${workspaceId}-${position}`,
    position,
    workspaceId,
    kind,
    subject,
    seenAt,
    stands: true,
    url: null,
    log: '',
    comments: [],
    commentIds: [],
    source: null,
    path: null,
    line: null,
    occurrence: '',
    trustedOccurrence: null,
    hasStranger: false,
    rounds: 0,
    round: null,
  };
  return put('feedback', patched({ ...row, seenAt }, patch));
}

const about = (state: State, { data }: Seen, ...kinds: FeedbackRow['kind'][]) =>
  feedbackOf(state, data.workspaceId).filter(({ kind }) => kinds.includes(kind));

/** It goes before the pull request's projector, to see the head that this event replaces. */
function leaveHead(state: State, event: Seen, head: string | undefined) {
  const last = state.get('pullRequests', event.data.workspaceId);
  return (
    last && head !== undefined && head !== last.head ? about(state, event, 'check', 'conflict') : []
  ).flatMap((row) => put('feedback', { ...row, stands: false }));
}

const withComment = (comments: ReviewComment[], comment: ReviewComment) => [
  ...comments.slice(0, 1),
  ...[...comments.slice(1), comment].slice(1 - KEPT_COMMENTS),
];

/** A maintainer's answer to a stranger may well be “no”, so it starts nothing either. */
const occurrenceOf = (commentId: string, hasStranger: boolean) => ({
  occurrence: commentId,
  hasStranger,
  trustedOccurrence: hasStranger ? null : commentId,
});

const moveRound = (state: State, { feedbackId }: { feedbackId: string }, patch: Partial<Round>) =>
  update(state, 'feedback', feedbackId, ({ round }) => ({ round: round && { ...round, ...patch } }));

function begin(
  state: State,
  { feedbackId }: { feedbackId: string },
  stage: Round['stage'],
  taskId: string | null,
) {
  const row = state.must('feedback', feedbackId);
  const { head } = state.must('pullRequests', row.workspaceId);
  return put('feedback', {
    ...row,
    trustedOccurrence: null,
    hasStranger: row.hasStranger && taskId === null,
    rounds: row.rounds + Number(taskId !== null && taskId !== row.round?.taskId),
    round: { occurrence: row.occurrence, stage, taskId, head, reply: null },
  });
}

export const feedbackProjector: Projector = {
  PullRequestOpened: (event, state) =>
    state.get('pullRequests', event.data.workspaceId)?.url === event.data.url
      ? leaveHead(state, event, event.data.commit)
      : feedbackOf(state, event.data.workspaceId).flatMap(({ id }) => remove('feedback', id)),
  BranchPushed: (event, state) => leaveHead(state, event, event.data.commit),
  PullRequestChanged: (event, state) => leaveHead(state, event, event.data.head),

  PullRequestChecksChanged: (event, state) =>
    about(state, event, 'check').flatMap((row) => {
      const status = event.data.checks.find(({ name }) => name === row.subject)?.status;
      const haveAllPassed =
        event.data.checks.length > 0 && event.data.checks.every((each) => each.status === 'passed');
      const rounds = status === 'passed' || haveAllPassed ? 0 : row.rounds;
      return put('feedback', { ...row, stands: row.stands && status === 'failed', rounds });
    }),
  PullRequestCheckFailed(event, state) {
    const { head, name, runId, link, log, isVerdict } = event.data;
    return sight(state, event, 'check', name, ({ round }) => ({
      stands: true,
      occurrence: head,
      trustedOccurrence: isVerdict && round?.occurrence !== head ? head : null,
      source: runId,
      url: link,
      log,
    }));
  },
  PullRequestConflictChanged(event, state) {
    const { head, conflicts, baseCommit } = event.data;
    return sight(state, event, 'conflict', '', ({ round, rounds }) => ({
      stands: conflicts,
      occurrence: head,
      trustedOccurrence: round?.occurrence === head ? null : head,
      source: baseCommit,
      rounds: conflicts ? rounds : 0,
    }));
  },
  PullRequestCommented(event, state) {
    const { workspaceId: _, url, threadId, commentId, link, path, line, ...comment } = event.data;
    return sight(state, event, 'thread', threadId, (row) => ({
      url: row.url ?? link,
      path,
      line,
      comments: withComment(row.comments, comment),
      commentIds: [...row.commentIds, commentId],
      ...(!comment.isOwn && occurrenceOf(commentId, row.hasStranger || !comment.isTrusted)),
      // Another install may have answered it, before a workspace here began on the pull request.
      ...(comment.isOwn && !row.round && { occurrence: '', trustedOccurrence: null }),
    }));
  },
  PullRequestThreadChanged: (event, state) =>
    sight(state, event, 'thread', event.data.threadId, { stands: !event.data.resolved }),

  FeedbackTaken({ data }, state) {
    const { kind, source } = state.must('feedback', data.feedbackId);
    return [
      ...begin(state, data, 'working', data.taskId),
      // What the agent's merge of this commit brings is not its own work.
      ...(kind === 'conflict' && source
        ? update(state, 'standards', data.workspaceId, { baseTips: [source] })
        : []),
    ];
  },
  FeedbackDismissed: ({ data }, state) => begin(state, data, 'dismissed', null),
  FeedbackDropped: ({ data }, state) =>
    update(state, 'feedback', data.feedbackId, ({ rounds, occurrence, hasStranger }) => ({
      ...occurrenceOf(occurrence, hasStranger),
      round: null,
      rounds: Math.max(0, rounds - 1),
    })),
  FeedbackPushed: ({ data }, state) =>
    moveRound(state, data, {
      stage: data.reply === null ? (data.changed ? 'done' : 'unchanged') : 'answering',
      reply: data.reply,
    }),
  FeedbackAnswered: ({ data }, state) => moveRound(state, data, { stage: 'done' }),
};
