import { z } from 'zod';
import { ofWorkspace } from '../../core/workspaces/outcomes.js';
import { ofOperation } from '../git/outcomes.js';

const ofBatch = ofWorkspace.extend({ batchId: z.string() });

/** What keeps a branch from landing. */
const obstacle = z.object({ detail: z.string(), files: z.array(z.string()), output: z.string() });
export type Obstacle = z.infer<typeof obstacle>;

/** Where the base stood, and the subjects of the commits that it has and the branch lacks. */
const baseNews = z.object({ commit: z.string(), subjects: z.array(z.string()) });
export type BaseNews = z.infer<typeof baseNews>;

/** `dir` is the folder that has the base checked out. */
const baseMove = z.object({
  from: z.string(),
  to: z.string(),
  dir: z.string().nullable(),
  detail: z.string(),
});
export type BaseMove = z.infer<typeof baseMove>;

export const landingOutcomes = {
  LandingQueued: ofOperation.extend({ commit: z.string(), squash: z.boolean() }),
  /** The work of a batch belongs to the workspace that `leads` it. */
  LandingStarted: ofBatch.extend({ leads: z.boolean() }),
  /** It has passed, and the folder that has the base checked out cannot take it yet. */
  LandingHeld: ofWorkspace.extend({
    detail: z.string(),
    files: z.array(z.string()),
    needsOwner: z.boolean(),
  }),
  /** Stored before git acts, so that after an interruption git can be asked how far it got. */
  LandingMovePlanned: ofWorkspace.extend(baseMove.shape),
  BranchLanded: ofWorkspace.extend({ into: z.string(), ...baseMove.omit({ dir: true }).shape }),
  /** It keeps its place. After a batch that failed, the next holds at most `batchLimit` branches. */
  LandingRequeued: ofWorkspace.extend({ batchLimit: z.int().optional() }),
  LandingBatchEnded: ofBatch,
  /** It goes back to its agent. */
  LandingSetBack: ofWorkspace.extend({ ...obstacle.shape, base: baseNews.optional() }),
  /** Outside a loop, a chat fixes it. */
  LandingHandedOver: ofWorkspace.extend({ sessionId: z.string() }),
  /** That chat is done, and its files are to be checked and queued. */
  LandingMended: ofWorkspace,
  LandingFailed: ofWorkspace.extend(obstacle.shape),
  LandingWithdrawn: ofBatch.partial({ batchId: true }),
};
