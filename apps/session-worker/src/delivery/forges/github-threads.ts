import { z } from 'zod';
import { allNodes, connection, type ForgeApi } from './api.js';
import type { Comment, Thread } from './forge.js';

/** A review's own text has no thread on GitHub. Its reply is a comment on the pull request, which links to it. */
const REVIEW = 'pullrequestreview-';

const THREADS = `query ($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) {
      reviewThreads(first: 100, after: $after) {
        pageInfo { hasNextPage endCursor }
        nodes { isResolved comments(first: 1) { nodes { id } } }
      }
    }
  }
}`;

const thread = z.object({ isResolved: z.boolean(), comments: connection(z.object({ id: z.string() })) });
const threadPage = z.object({
  repository: z.object({ pullRequest: z.object({ reviewThreads: connection(thread) }) }),
});

/** A deleted account leaves no user. */
export const written = z.object({
  id: z.number(),
  user: z.object({ login: z.string() }).nullable(),
  body: z.string().nullish(),
  html_url: z.string(),
});
const review = written.extend({ state: z.string() });
const reviewComment = written.extend({
  node_id: z.string(),
  in_reply_to_id: z.number().nullish(),
  pull_request_review_id: z.number().nullable(),
  path: z.string(),
  line: z.number().nullish(),
  original_line: z.number().nullish(),
});

export function commentOf({ id, user, body, html_url: url }: z.output<typeof written>): Comment {
  const name = user?.login ?? 'ghost';
  return { id: String(id), author: { name, id: name }, text: body ?? '', url };
}

async function resolvedCommentIds(api: ForgeApi, path: string, number: number): Promise<Set<string>> {
  const [owner, name] = path.split('/');
  const page = async (after?: string) =>
    (await api.graphql(THREADS, { owner, name, number, after }, threadPage)).repository.pullRequest
      .reviewThreads;
  const resolved = (await allNodes(await page(), page)).filter(({ isResolved }) => isResolved);
  return new Set(resolved.flatMap(({ comments }) => comments.nodes.map(({ id }) => id)));
}

async function lineThreads(api: ForgeApi, path: string, number: number, reviews: z.output<typeof review>[]) {
  const unsent = new Set(
    reviews.filter(({ state }) => state === 'PENDING').map(({ id }): number | null => id),
  );
  const comments = await api.list(`repos/${path}/pulls/${number}/comments`, reviewComment);
  const resolved = comments.length > 0 ? await resolvedCommentIds(api, path, number) : new Set();
  const threads = new Map<number, Thread>();
  for (const comment of comments.filter((each) => !unsent.has(each.pull_request_review_id))) {
    const id = comment.in_reply_to_id ?? comment.id;
    const place = { path: comment.path, line: comment.line ?? comment.original_line ?? null };
    const own = threads.get(id) ?? {
      id: String(id),
      isResolved: resolved.has(comment.node_id),
      ...place,
      comments: [],
    };
    own.comments.push(commentOf(comment));
    threads.set(id, own);
  }
  return [...threads.values()];
}

/** One that asks for changes stands until it is dismissed, or its author approves. */
async function reviewThreads(
  api: ForgeApi,
  path: string,
  number: number,
  reviews: z.output<typeof review>[],
) {
  const asking = reviews.filter(({ state, body }) => state === 'CHANGES_REQUESTED' && body?.trim());
  const talk = asking.length > 0 ? await api.list(`repos/${path}/issues/${number}/comments`, written) : [];
  return asking.map((each): Thread => {
    const id = REVIEW + each.id;
    const isResolved = reviews
      .slice(reviews.indexOf(each))
      .some(({ state, user }) => state === 'APPROVED' && user?.login === each.user?.login);
    const replies = talk.filter(({ body }) => body?.startsWith(replyLead(id))).map(commentOf);
    return { id, isResolved, path: null, line: null, comments: [{ ...commentOf(each), id }, ...replies] };
  });
}

const replyLead = (threadId: string) => `On [this review](#${threadId}): `;

export async function readThreads(api: ForgeApi, path: string, number: number): Promise<Thread[]> {
  const reviews = await api.list(`repos/${path}/pulls/${number}/reviews`, review);
  return [
    ...(await reviewThreads(api, path, number, reviews)),
    ...(await lineThreads(api, path, number, reviews)),
  ];
}

export const replyIn = (
  api: ForgeApi,
  path: string,
  number: number,
  threadId: string,
  text: string,
): Promise<void> =>
  threadId.startsWith(REVIEW)
    ? api.send('POST', `repos/${path}/issues/${number}/comments`, { body: replyLead(threadId) + text })
    : api.send('POST', `repos/${path}/pulls/${number}/comments/${threadId}/replies`, { body: text });
