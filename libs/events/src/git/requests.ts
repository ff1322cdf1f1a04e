import { z } from 'zod';
import { id, text, title } from '../fields.js';

const inWorkspace = z.strictObject({ workspaceId: id });
const argument = (shape: z.ZodString) => shape.refine((value) => !value.includes('\0'), 'must not hold NUL');

export const newCommit = z.strictObject({ message: argument(text) });
export type NewCommit = z.infer<typeof newCommit>;

export const localMerge = z.strictObject({
  confirm: z.literal(true, 'must be true, since a merge changes your own checkout'),
});
export type LocalMerge = z.infer<typeof localMerge>;

/** glab takes the body as one argument, of which Linux allows 128 KB. */
export const MAX_PULL_REQUEST_BODY = 30_000;

export const pullRequestDraft = z.strictObject({
  title: argument(title),
  body: argument(text.max(MAX_PULL_REQUEST_BODY)),
});
export type PullRequestDraft = z.infer<typeof pullRequestDraft>;

export const newPullRequest = pullRequestDraft.extend({ draft: z.boolean().optional() });
export type NewPullRequest = z.infer<typeof newPullRequest>;

export const gitRequests = {
  CommitRequested: newCommit.extend(inWorkspace.shape),
  PushRequested: inWorkspace,
  BranchUpdateRequested: inWorkspace,
  ConflictHandoverRequested: inWorkspace,
  LocalMergeRequested: localMerge.extend(inWorkspace.shape),
  PullRequestRequested: newPullRequest.extend(inWorkspace.shape),
};
