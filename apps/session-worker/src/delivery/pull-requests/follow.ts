import {
  accept,
  acceptSteps,
  actOnFeedback,
  feedbackOf,
  isolated,
  noteProblem,
  notePullRequest,
  noteReply,
  type State,
} from '#domain';
import type { Host } from '../../core/hosts/host.js';
import { ForgeFailure, isRefusal } from '../forges/failure.js';
import type { Summary } from '../forges/forge.js';
import { lookCloser, type Known, type Looking } from './look.js';
import { markerIn, withMarker } from './reply-marker.js';

export const knownOf = (state: State, id: string): Known | undefined => {
  const pullRequest = state.get('pullRequests', id);
  return (
    pullRequest && { pullRequest, workspace: state.must('workspaces', id), feedback: feedbackOf(state, id) }
  );
};

function explainRefusal(error: unknown): never {
  const advice =
    'Reprise keeps trying. Submit any review of yours that is pending there, or dismiss the comment here.';
  throw isRefusal(error)
    ? new ForgeFailure('refused', `A reply was not sent. ${error.message} ${advice}`)
    : error;
}

/** The threads are read first, since an earlier try may have sent a reply and been killed before it could say so. */
async function sendReplies(
  host: Host,
  { forge }: Looking,
  { pullRequest, feedback }: Known,
): Promise<boolean> {
  const due = feedback.filter(({ round }) => round?.stage === 'answering');
  const threads = due.length > 0 ? await forge.threads(pullRequest.number) : [];
  for (const { id, subject, round } of due) {
    const comments = threads.find((thread) => thread.id === subject)?.comments;
    const { reply, taskId } = round ?? {};
    if (comments && reply && taskId && !comments.some(({ text }) => markerIn(text) === taskId))
      await forge.reply(pullRequest.number, subject, withMarker(reply, taskId)).catch(explainRefusal);
    const error = comments ? null : 'The thread is gone.';
    await host.observe((state) => accept(noteReply(state, id, error)));
  }
  return due.length > 0;
}

/** Records what is new of one pull request, acts on it, and sends what replies are due. Answers whether anything happened. */
export async function follow(
  host: Host,
  looking: Looking,
  known: Known,
  summary: Summary,
  readsThreads: boolean,
): Promise<boolean> {
  const { id: workspaceId } = known.pullRequest;
  const seen = await lookCloser(looking, known, summary, readsThreads);
  const hasNews = await host.observe((state, context) => {
    const news = notePullRequest(state, workspaceId, seen);
    const acting = isolated({ workspaceId, during: 'loop' }, (current) =>
      actOnFeedback(current, workspaceId, context),
    );
    return { ...acceptSteps([acting]), outcomes: news, answer: () => news.length > 0 };
  });
  const hasReplied = await sendReplies(host, looking, known);
  if (known.pullRequest.problem) await host.observe((state) => accept(noteProblem(state, workspaceId, null)));
  return hasNews || hasReplied;
}
