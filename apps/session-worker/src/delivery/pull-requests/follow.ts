import {
  accept,
  acceptSteps,
  actOnFeedback,
  feedbackOf,
  isolated,
  notePullRequest,
  noteReply,
  type State,
} from '#domain';
import type { Host } from '../../core/hosts/host.js';
import { isRefusal } from '../forges/failure.js';
import type { Summary } from '../forges/forge.js';
import { lookCloser, type Known, type Looking } from './look.js';
import { markerIn, withMarker } from './reply-marker.js';

export const knownOf = (state: State, id: string): Known | undefined => {
  const pullRequest = state.get('pullRequests', id);
  return (
    pullRequest && { pullRequest, workspace: state.must('workspaces', id), feedback: feedbackOf(state, id) }
  );
};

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
    const error =
      !comments || !reply || !taskId
        ? 'The thread is gone.'
        : comments.some(({ text }) => markerIn(text) === taskId)
          ? null
          : await forge.reply(pullRequest.number, subject, withMarker(reply, taskId)).then(
              () => null,
              (failure: unknown) => (isRefusal(failure) ? failure.message : Promise.reject(failure)),
            );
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
  return (await sendReplies(host, looking, known)) || hasNews;
}
