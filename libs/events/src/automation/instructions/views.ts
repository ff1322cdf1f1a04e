import { z } from 'zod';
import { time } from '../../engine/fields.js';

export const instructionState = z.enum([
  'pending',
  'dispatching',
  'delivered',
  'unknown',
  'cancelled',
  'retired',
]);
export type InstructionState = z.infer<typeof instructionState>;

export const instructionAction = z.enum(['cancel', 'acknowledge', 'retry', 'retire']);
export type InstructionAction = z.infer<typeof instructionAction>;

export const instructionView = z.object({
  id: z.string(),
  clientMessageId: z.string(),
  content: z.string(),
  state: instructionState,
  /** What the owner can do with it now. */
  actions: z.array(instructionAction),
  createdAt: time,
});
export type InstructionView = z.infer<typeof instructionView>;
