import { LIMITS, type Outcome } from '#events';
import type { SessionRow } from '../sessions/projection.js';
import { accept, refuse, type Context, type Decision } from '../state/decision.js';
import type { State } from '../state/state.js';
import { messageQueued } from '../turns/queue.js';

/** The first of a preferred session and the workspace's latest that is a chat, or else a new one. */
export function chatToTell(
  state: State,
  workspaceId: string,
  { preferredId = null, title = null }: { preferredId?: string | null; title?: string | null },
  { newId }: Context,
): { id: string; existing?: SessionRow; opening: Outcome[] } {
  const { authorSessionId, settings } = state.must('workspaces', workspaceId);
  const existing = [preferredId, authorSessionId]
    .map((id) => (id === null ? undefined : state.must('sessions', id)))
    .find((session) => session?.kind === 'chat');
  if (existing) return { id: existing.id, existing, opening: [] };
  const id = newId();
  return {
    id,
    opening: [
      {
        type: 'SessionCreated',
        data: { workspaceId, sessionId: id, kind: 'chat', mode: 'chat', title, settings },
      },
    ],
  };
}

/** Gives the owner's words to whoever works here: a running loop as an instruction, or a chat as a message. */
export function tellAgent(
  state: State,
  workspaceId: string,
  text: string,
  before: Outcome[],
  context: Context,
): Decision {
  if (state.must('workspaces', workspaceId).archived) return refuse('workspace_archived');
  const id = context.newId();
  if (state.get('loops', workspaceId)?.enabled) {
    const data = { workspaceId, instructionId: id, clientMessageId: id, content: text, once: true };
    return accept([...before, { type: 'InstructionReceived', data }], () => ({ sessionId: null }));
  }
  const chat = chatToTell(state, workspaceId, {}, context);
  if ((chat.existing?.queue.length ?? 0) >= LIMITS.queuedMessages) return refuse('queue_full');
  return accept([...before, ...chat.opening, messageQueued({ id: chat.id, workspaceId }, id, text)], () => ({
    sessionId: chat.id,
  }));
}
