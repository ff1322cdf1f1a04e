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
