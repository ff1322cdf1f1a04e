import { LIMITS } from '#events';
import { accept, refuse, type Context, type Deciders, type Decision } from '../state/decision.js';
import type { State } from '../state/state.js';
import { turnIds, type TurnRow } from './projection.js';
import { messageQueued } from './queue.js';
import { stoppableTurnId, stopSession } from './stop.js';

function withQueuedMessage(
  state: State,
  { sessionId, messageId }: { sessionId: string; messageId: string },
  decide: (turn: TurnRow) => Decision,
): Decision {
  const turn = state.get('turns', messageId);
  const wasRemoved = turn?.stage === 'over' && turn.ending === null;
  if (turn?.sessionId !== sessionId || turn.notice !== null || wasRemoved) return refuse('message_not_found');
  return turn.stage === 'queued' ? decide(turn) : refuse('message_started');
}

export function sendMessage(
  state: State,
  { sessionId, text }: { sessionId: string; text: string },
  { newId }: Context,
): Decision {
  const session = state.must('sessions', sessionId);
  if (state.must('workspaces', session.workspaceId).archived) return refuse('workspace_archived');
  if (session.queue.length >= LIMITS.queuedMessages) return refuse('queue_full');
  const messageId = newId();
  return accept([messageQueued(session, messageId, text)], () => ({ messageId }));
}

export const turnDeciders: Deciders = {
  MessageEditRequested: (state, request) =>
    withQueuedMessage(state, request, (turn) =>
      accept([{ type: 'MessageEdited', data: { ...turnIds(turn), prompt: request.text } }]),
    ),

  MessageRemovalRequested: (state, request) =>
    withQueuedMessage(state, request, (turn) => accept([{ type: 'TurnWithdrawn', data: turnIds(turn) }])),

  StopRequested(state, { sessionId, turnId }) {
    const session = state.must('sessions', sessionId);
    const isInterrupted = session.status === 'interrupted';
    // A late Stop, meant for a turn that is over, must not hit the next one.
    if (turnId !== undefined && turnId !== (isInterrupted ? session.lastTurn?.id : stoppableTurnId(session)))
      return accept([]);
    if (isInterrupted)
      return accept([
        { type: 'InterruptionDismissed', data: { workspaceId: session.workspaceId, sessionId } },
      ]);
    const isWarm = session.status === 'idle' && session.keepsAgent;
    return accept(
      isWarm
        ? [{ type: 'AgentReleased', data: { workspaceId: session.workspaceId, sessionId } }]
        : stopSession(state, session),
    );
  },
};
