import { z } from 'zod';
import { ofWorkspace } from '../../core/workspaces/outcomes.js';

const ofInstruction = ofWorkspace.extend({ instructionId: z.string() });
const ended = ofInstruction.extend({
  /** A new job began, and it belonged to the one before. */
  withJob: z.boolean().optional(),
});

export const instructionOutcomes = {
  InstructionReceived: ofInstruction.extend({
    clientMessageId: z.string(),
    content: z.string(),
    /** It is taken in, but does not stand in later prompts. */
    once: z.boolean().optional(),
  }),
  InstructionDispatched: ofInstruction.extend({ turnId: z.string() }),
  InstructionDelivered: ofInstruction,
  /** Its intake turn was interrupted, so nobody knows whether the agent took it in. */
  InstructionLost: ofInstruction,
  InstructionRequeued: ofInstruction,
  InstructionCancelled: ended,
  InstructionRetired: ended,
};
