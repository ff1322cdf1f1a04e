import { z } from 'zod';
import { pullRequestLink } from '../../core/workspaces/pull-request-link.js';

export const pullRequestView = pullRequestLink.extend({
  title: z.string(),
  state: z.enum(['open', 'draft', 'merged', 'closed']),
  checks: z.array(z.object({ name: z.string(), status: z.enum(['pending', 'passed', 'failed', 'skipped']) })),
});
export type PullRequestView = z.infer<typeof pullRequestView>;
