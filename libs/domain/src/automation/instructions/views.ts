import {
  instructionAction,
  type InstructionAction,
  type InstructionState,
  type InstructionView,
  type OutcomeType,
} from '#events';
import type { InstructionRow } from './projection.js';

export const ACTIONS = {
  cancel: { from: 'pending', outcome: 'InstructionCancelled' },
  acknowledge: { from: 'unknown', outcome: 'InstructionDelivered' },
  retry: { from: 'unknown', outcome: 'InstructionRequeued' },
  retire: { from: 'delivered', outcome: 'InstructionRetired' },
} as const satisfies Record<InstructionAction, { from: InstructionState; outcome: OutcomeType }>;

export function instructionViewOf({
  id,
  clientMessageId,
  content,
  state,
  createdAt,
}: InstructionRow): InstructionView {
  const actions = instructionAction.options.filter((action) => ACTIONS[action].from === state);
  return { id, clientMessageId, content, state, actions, createdAt };
}
