import { z } from 'zod';

export const forgeProgram = z.enum(['gh', 'glab']);
export type ForgeProgram = z.infer<typeof forgeProgram>;

export const pullRequestLink = z.object({
  program: forgeProgram,
  url: z.url({ protocol: /^https?$/ }),
  number: z.int(),
});
export type PullRequestLink = z.infer<typeof pullRequestLink>;

export const pullRequestView = pullRequestLink.extend({
  title: z.string(),
  state: z.enum(['open', 'draft', 'merged', 'closed']),
  checks: z.array(z.object({ name: z.string(), status: z.enum(['pending', 'passed', 'failed', 'skipped']) })),
});
export type PullRequestView = z.infer<typeof pullRequestView>;
