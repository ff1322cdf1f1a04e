import { z } from 'zod';

export const forgeProgram = z.enum(['gh', 'glab']);
export type ForgeProgram = z.infer<typeof forgeProgram>;

export const pullRequestLink = z.object({
  program: forgeProgram,
  url: z.url({ protocol: /^https?$/ }),
  number: z.int(),
});
export type PullRequestLink = z.infer<typeof pullRequestLink>;

export const issueLink = pullRequestLink
  .pick({ number: true })
  .extend({ url: pullRequestLink.shape.url.max(1000) });

/** An issue or a pull request: its address, or its number in the folder's repository. */
export const forgeReference = z
  .string()
  .trim()
  .max(1000)
  .regex(/^([#!]?[1-9]\d{0,8}|https?:\/\/\S+)$/, 'must be a number or an address');

/** A branch that was there before its workspace. */
export const existingBranch = z.object({
  tip: z.string(),
  /** Where it was fetched from. Null for one that only this repository has. */
  remote: z.string().nullable(),
});
