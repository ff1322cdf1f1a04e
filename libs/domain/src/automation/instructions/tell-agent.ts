import { LIMITS, type Outcome } from '#events';
import { hasLoopOn } from '../loop-state/enabled.js';
import { accept, refuse, type Context, type Decision } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { messageQueued } from '../../core/sessions/enqueue.js';
import { chatCreated, chatIn } from '../../core/workspaces/chats.js';

/** Gives the owner's words to whoever works here: a running loop as an instruction, or a chat as a message. */
export function tellAgent(
  state: State,
  workspaceId: string,
  text: string,
  before: Outcome[],
  context: Context,
  preferredChatId?: string,
): Decision<{ sessionId: string | null }> {
  if (preferredChatId !== undefined && state.get('sessions', preferredChatId)?.workspaceId !== workspaceId)
    return refuse('session_not_found');
  if (state.must('workspaces', workspaceId).archived) return refuse('workspace_archived');
  const id = context.newId();
  if (hasLoopOn(state, workspaceId)) {
    const data = { workspaceId, instructionId: id, clientMessageId: id, content: text, once: true };
    return accept([...before, { type: 'InstructionReceived', data }], () => ({ sessionId: null }));
  }
  const chat = chatIn(state, workspaceId, preferredChatId);
  if (chat && chat.queue.length >= LIMITS.queuedMessages) return refuse('queue_full');
  const sessionId = chat?.id ?? context.newId();
  const opening = chat ? [] : [chatCreated(state, workspaceId, sessionId, null)];
  return accept([...before, ...opening, messageQueued({ id: sessionId, workspaceId }, id, text)], () => ({
    sessionId,
  }));
}
