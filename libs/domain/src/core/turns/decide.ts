import { LIMITS, type RequestData } from '#events';
import {
  accept,
  refuse,
  type Context,
  type Deciders,
  type Decision,
  type Nothing,
} from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { refuseImages } from '../composer/images.js';
import { messageQueued } from '../sessions/enqueue.js';
import { turnIds, type TurnRow } from './projection.js';

function withQueuedMessage(
  state: State,
  { sessionId, messageId }: { sessionId: string; messageId: string },
  decide: (turn: TurnRow) => Decision<Nothing>,
): Decision<Nothing> {
  const turn = state.get('turns', messageId);
  const wasRemoved = turn?.stage === 'over' && turn.ending === null;
  if (turn?.sessionId !== sessionId || turn.notice !== null || wasRemoved) return refuse('message_not_found');
  return turn.stage === 'queued' ? decide(turn) : refuse('message_started');
}

export function sendMessage(
  state: State,
  { sessionId, text, imageIds }: RequestData<'MessageSendRequested'>,
  { newId }: Context,
): Decision<{ messageId: string }> {
  const session = state.must('sessions', sessionId);
  if (state.must('workspaces', session.workspaceId).archived) return refuse('workspace_archived');
  if (session.queue.length >= LIMITS.queuedMessages) return refuse('queue_full');
  const messageId = newId();
  return (
    refuseImages(state.must('hosts', session.host), session.settings, imageIds) ??
    accept([messageQueued(session, messageId, text, imageIds)], () => ({ messageId }))
  );
}

export const turnDeciders: Deciders = {
  MessageEditRequested: (state, { text, editing, ...message }) =>
    withQueuedMessage(state, message, (turn) =>
      accept([
        {
          type: 'MessageEdited',
          data: { ...turnIds(turn), prompt: text ?? turn.prompt, ...(editing && { editing }) },
        },
      ]),
    ),

  MessageRemovalRequested: (state, request) =>
    withQueuedMessage(state, request, (turn) => accept([{ type: 'TurnWithdrawn', data: turnIds(turn) }])),
};
