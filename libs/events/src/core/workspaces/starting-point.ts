import { z } from 'zod';
import { existingBranch, pullRequestLink } from './pull-request-link.js';
import { newWorkspace } from './requests.js';

export const startingPointQuery = z.object(
  newWorkspace.pick({ path: true, baseBranch: true, branch: true, pullRequest: true }).shape,
);
export type StartingPointQuery = z.infer<typeof startingPointQuery>;

/** What a host found of the branch or pull request that a workspace is to begin on. */
export const startingPoint = z.union([
  z.object({ problem: z.string() }),
  z.object({
    branch: z.string(),
    baseBranch: z.string().nullable(),
    /** Where the branch left its base. */
    baseCommit: z.string(),
    existingBranch,
    pullRequest: pullRequestLink.optional(),
    warnings: z.array(z.string()),
  }),
]);
export type StartingPoint = z.infer<typeof startingPoint>;
