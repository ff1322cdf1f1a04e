import { z } from 'zod';
import { time } from '../../engine/fields.js';

export const failureCause = z.enum([
  'start_failed',
  'auth',
  'quota',
  'transient',
  'stalled',
  'empty',
  'context_full',
  'error',
]);
export type FailureCause = z.infer<typeof failureCause>;

export const interruptionCause = z.enum(['restart', 'agent_exited', 'cancelled', 'limit', 'unfinished']);

export const waitReason = z.enum(['workspace', 'capacity', 'quota', 'host_offline']);
export type WaitReason = z.infer<typeof waitReason>;

export const turnEnding = z.discriminatedUnion('outcome', [
  z.object({ outcome: z.literal('completed') }),
  z.object({ outcome: z.literal('stopped') }),
  z.object({ outcome: z.literal('interrupted'), cause: interruptionCause, detail: z.string() }),
  z.object({
    outcome: z.literal('failed'),
    cause: failureCause,
    detail: z.string(),
    /** For quota: the provider's reset, plus the margin. */
    retryAt: time.optional(),
  }),
]);
export type TurnEnding = z.infer<typeof turnEnding>;

/** Which feature queued a turn, and for what. Only that feature reads it. */
export const turnOrigin = z.object({ feature: z.string(), id: z.string() });
export type TurnOrigin = z.infer<typeof turnOrigin>;

export const todo = z.object({ text: z.string(), status: z.enum(['pending', 'in_progress', 'completed']) });
export type Todo = z.infer<typeof todo>;

export const queuedMessage = z.object({
  id: z.string(),
  text: z.string(),
  /** False for a turn that Reprise wrote, such as Continue. */
  editable: z.boolean(),
  /** It waits for an edit to be saved or cancelled. */
  editing: z.boolean(),
  imageIds: z.array(z.string()),
});
