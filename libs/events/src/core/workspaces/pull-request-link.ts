import { z } from 'zod';

export const forgeProgram = z.enum(['gh', 'glab']);
export type ForgeProgram = z.infer<typeof forgeProgram>;

export const pullRequestLink = z.object({
  program: forgeProgram,
  url: z.url({ protocol: /^https?$/ }),
  number: z.int(),
});
export type PullRequestLink = z.infer<typeof pullRequestLink>;
