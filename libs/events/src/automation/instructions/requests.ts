import { z } from 'zod';
import { id, text } from '../../engine/fields.js';
import { instructionAction, instructionView } from './views.js';

export const newInstruction = z.strictObject({ content: text, clientMessageId: id });
export type NewInstruction = z.infer<typeof newInstruction>;

export const instructionChange = z.strictObject({ action: instructionAction });
export type InstructionChange = z.infer<typeof instructionChange>;

export const instructionRequests = {
  InstructionRequested: newInstruction.extend({ workspaceId: id }),
  InstructionActionRequested: instructionChange.extend({ workspaceId: id, instructionId: id }),
};

export const instructionResults = {
  InstructionRequested: instructionView,
  InstructionActionRequested: instructionView,
};
