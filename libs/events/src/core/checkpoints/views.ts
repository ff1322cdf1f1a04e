import { z } from 'zod';
import { time } from '../../engine/fields.js';

/** The files as one turn left them. */
export const checkpointView = z.object({
  turnId: z.string(),
  sessionId: z.string(),
  /** How the turn's prompt began. */
  label: z.string(),
  changedFiles: z.boolean(),
  time,
});
export type CheckpointView = z.infer<typeof checkpointView>;

export const checkpointStorageView = z.object({
  /** What the workspace's checkpoints take up in its host's home. */
  bytes: z.int(),
  /** Checkpoints that release 1 left in the owner's repository. */
  inRepository: z.int(),
});
export type CheckpointStorageView = z.infer<typeof checkpointStorageView>;
