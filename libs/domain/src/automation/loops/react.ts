import type { Outcome, TurnEnding } from '#events';
import { hasLostInstruction, instructionIds } from '../instructions/projection.js';
import { loopServedBy } from '../loop-state/managed.js';
import type { Reaction } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { turnIds, type TurnRow } from '../../core/turns/projection.js';
import { busySessionsIn, stopSession } from '../../core/turns/stop.js';
import { checksStopping } from '../../proof/checks/stop.js';
import { blocked, liftBlock } from './block.js';
import { dismissCutIterations, dismissReadReports } from './dismiss.js';
import { isIteration, LOOP_FEATURE, loopBehind, type LoopRow } from '../loop-state/projection.js';
import { filledContext } from '../../core/sessions/full-context.js';
import { consequenceOf } from '../loop-state/retry.js';

function settleInstructions(state: State, turn: TurnRow, ending: TurnEnding): Outcome[] {
  const wasRefused =
    ending.outcome === 'failed' && ['quota', 'context_full'].includes(ending.cause) && !turn.calledTool;
  const didNothing = !turn.prompted || wasRefused;
  const type =
    ending.outcome === 'completed'
      ? 'InstructionDelivered'
      : didNothing
        ? 'InstructionRequeued'
        : 'InstructionLost';
  return state
    .find('instructions', { workspaceId: turn.workspaceId, state: 'dispatching' })
    .filter(({ turnId }) => turnId === turn.id)
    .map((instruction) => ({ type, data: instructionIds(instruction) }));
}

/**
 * A fresh session fixes a full context, and waiting does not. Such an iteration counts, so the rules for stalls
 * bound it, and their diagnostic may split the task. The retries bound the turns that are not iterations.
 */
function aftermathOf(
  loop: LoopRow,
  ending: TurnEnding,
): ReturnType<typeof consequenceOf> & { lost: boolean } {
  if (!filledContext(ending)) return { lost: ending.outcome !== 'completed', ...consequenceOf(ending) };
  return isIteration(loop.turn?.purpose)
    ? { lost: false }
    : { lost: true, setback: { kind: 'retry', detail: 'The agent’s context filled up.' } };
}

export function blockOnLostInstructions(state: State, workspaceId: string): Outcome[] {
  const loop = state.get('loops', workspaceId);
  if (!loop?.enabled || loop.block || !hasLostInstruction(state, workspaceId)) return [];
  const detail =
    'The turn that was taking in your instruction was interrupted. Acknowledge the instruction if the tasks reflect it, or send it again.';
  return [blocked(workspaceId, 'instruction_unknown', detail)];
}

const stopped = (loop: LoopRow | undefined, reason: 'owner' | 'archived'): Outcome[] =>
  loop?.enabled ? [{ type: 'LoopStopped', data: { workspaceId: loop.id, reason } }] : [];

export const followLoopTurns: Reaction = {
  WorkspaceArchived: ({ data }, state) => stopped(state.get('loops', data.workspaceId), 'archived'),
  ChecksStopping: ({ data }, state) =>
    data.wereManual ? [] : stopped(state.get('loops', data.workspaceId), 'owner'),
  TurnStopping({ data: { sessionId, turnId, ending } }, state) {
    // A turn that the owner typed into an iteration is the owner's, and not the loop's.
    const isLoopsOwn = ending.outcome === 'stopped' && state.must('turns', turnId).origin !== null;
    return isLoopsOwn ? stopped(loopServedBy(state, state.must('sessions', sessionId)), 'owner') : [];
  },

  TurnEnded({ data: ending }, state) {
    const turn = state.must('turns', ending.turnId);
    if (turn.origin?.feature !== LOOP_FEATURE) return [];
    const instructions = settleInstructions(state, turn, ending);
    const loop = loopBehind(state, turn.id);
    if (!loop) return instructions;
    const { lost, setback = null, block } = aftermathOf(loop, ending);
    const isInstructionLost = instructions.some(({ type }) => type === 'InstructionLost');
    return [
      { type: 'LoopTurnEnded', data: { ...turnIds(turn), lost, setback } },
      ...instructions,
      ...(ending.outcome === 'completed' ? dismissReadReports(state, loop) : []),
      ...(block && loop.enabled && !isInstructionLost ? [blocked(loop.id, block.reason, block.detail)] : []),
    ];
  },

  InstructionLost: ({ data }, state) => blockOnLostInstructions(state, data.workspaceId),
  InstructionDelivered: liftBlock('instruction_unknown', hasLostInstruction),
  InstructionRequeued: liftBlock('instruction_unknown', hasLostInstruction),
  LoopCompleted: ({ data }, state) => dismissCutIterations(state, data.workspaceId),
  LoopStopped: (event, state) => [
    ...busySessionsIn(state, event.data.workspaceId)
      .filter((session) => loopServedBy(state, session)?.id === event.data.workspaceId)
      .flatMap((session) => stopSession(state, session)),
    ...dismissCutIterations(state, event.data.workspaceId),
    ...(event.data.reason === 'owner' ? checksStopping(state, event.data.workspaceId) : []),
  ],
};
