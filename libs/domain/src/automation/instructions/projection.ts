import type { InstructionState, InstructionView } from '#events';
import { put, update, type Projector } from '../../engine/projector.js';
import type { State } from '../../engine/state.js';

export interface InstructionRow extends Omit<InstructionView, 'actions'> {
  position: number;
  workspaceId: string;
  /** Its last intake turn. */
  turnId: string | null;
  once: boolean;
}

declare module '../../engine/tables.js' {
  interface Rows {
    instructions: InstructionRow;
  }
}

export const instructionsIn = (
  state: State,
  workspaceId: string,
  ...states: InstructionState[]
): InstructionRow[] =>
  state.each(states, (each) => state.find('instructions', { workspaceId, state: each })).flat();

export const standingInstructions = (
  state: State,
  workspaceId: string,
  ...states: InstructionState[]
): string[] =>
  instructionsIn(state, workspaceId, ...states).flatMap(({ once, content }) => (once ? [] : content));

export const unsettledInstructions = (state: State, workspaceId: string): InstructionRow[] =>
  instructionsIn(state, workspaceId, 'pending', 'dispatching', 'unknown');

export const hasLostInstruction = (state: State, workspaceId: string): boolean =>
  instructionsIn(state, workspaceId, 'unknown').length > 0;

export const instructionIds = ({ workspaceId, id }: InstructionRow) => ({ workspaceId, instructionId: id });

const becomes =
  (next: InstructionState) =>
  ({ data }: { data: { instructionId: string } }, state: State) =>
    update(state, 'instructions', data.instructionId, { state: next });

export const instructionProjector: Projector = {
  InstructionReceived: ({ position, time, data: { instructionId, once = false, ...received } }) =>
    put('instructions', {
      ...received,
      once,
      id: instructionId,
      position,
      state: 'pending',
      turnId: null,
      createdAt: time,
    }),
  InstructionDispatched: ({ data }, state) =>
    update(state, 'instructions', data.instructionId, { state: 'dispatching', turnId: data.turnId }),
  InstructionDelivered: becomes('delivered'),
  InstructionLost: becomes('unknown'),
  InstructionRequeued: becomes('pending'),
  InstructionCancelled: becomes('cancelled'),
  InstructionRetired: becomes('retired'),
};
