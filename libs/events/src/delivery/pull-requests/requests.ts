import { z } from 'zod';
import { argument, id, text, title } from '../../engine/fields.js';
import { LIMITS } from '../../engine/limits.js';
import { operationView } from '../git/views.js';

export const pullRequestDraft = z.strictObject({
  title: argument(title),
  body: argument(text.max(LIMITS.pullRequestBody)),
});
export type PullRequestDraft = z.infer<typeof pullRequestDraft>;

export const newPullRequest = pullRequestDraft.extend({ draft: z.boolean().optional() });
export type NewPullRequest = z.infer<typeof newPullRequest>;

export const pullRequestRequests = { PullRequestRequested: newPullRequest.extend({ workspaceId: id }) };

export const pullRequestResults = {
  PullRequestRequested: operationView,
};
