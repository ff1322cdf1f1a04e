import type { Outcome } from '#events';
import { hasLoopOn } from '../loop-state/enabled.js';
import { accept, refuse, type Deciders } from '../../engine/decision.js';
import { instructionIds } from './projection.js';
import { ACTIONS, instructionViewOf } from './views.js';

const acceptWithInstruction = (id: string, outcomes: Outcome[]) =>
  accept(outcomes, (after) => instructionViewOf(after.must('instructions', id)));

export const instructionDeciders: Deciders = {
  InstructionRequested(state, request, { newId }) {
    const { workspaceId, clientMessageId, content } = request;
    const [first] = state.find('instructions', { workspaceId, clientMessageId });
    if (first)
      return first.content === content ? acceptWithInstruction(first.id, []) : refuse('idempotency_conflict');
    if (!hasLoopOn(state, workspaceId)) return refuse('loop_not_enabled');
    const instructionId = newId();
    return acceptWithInstruction(instructionId, [
      { type: 'InstructionReceived', data: { ...request, instructionId } },
    ]);
  },

  InstructionActionRequested(state, { workspaceId, instructionId, action }) {
    const instruction = state.get('instructions', instructionId);
    if (instruction?.workspaceId !== workspaceId) return refuse('instruction_not_found');
    const { from, outcome } = ACTIONS[action];
    if (instruction.state !== from) return refuse('instruction_moved_on');
    return acceptWithInstruction(instructionId, [{ type: outcome, data: instructionIds(instruction) }]);
  },
};
