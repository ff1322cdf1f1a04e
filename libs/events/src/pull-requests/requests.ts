import { z } from 'zod';
import { argument, id, text, title } from '../fields.js';

/** glab takes the body as one argument, of which Linux allows 128 KB. */
export const MAX_PULL_REQUEST_BODY = 30_000;

export const pullRequestDraft = z.strictObject({
  title: argument(title),
  body: argument(text.max(MAX_PULL_REQUEST_BODY)),
});
export type PullRequestDraft = z.infer<typeof pullRequestDraft>;

export const newPullRequest = pullRequestDraft.extend({ draft: z.boolean().optional() });
export type NewPullRequest = z.infer<typeof newPullRequest>;

export const pullRequestRequests = { PullRequestRequested: newPullRequest.extend({ workspaceId: id }) };
