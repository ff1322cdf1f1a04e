import type { Outcome } from '#events';
import type { SessionRow } from '../sessions/projection.js';
import type { State } from '../../engine/state.js';

/** The first of a preferred session and the workspace's latest that is a chat. */
export function chatIn(
  state: State,
  workspaceId: string,
  preferredId: string | null = null,
): SessionRow | undefined {
  return [preferredId, state.must('workspaces', workspaceId).authorSessionId]
    .map((id) => (id === null ? undefined : state.must('sessions', id)))
    .find((session) => session?.kind === 'chat');
}

export function chatCreated(
  state: State,
  workspaceId: string,
  sessionId: string,
  title: string | null,
): Outcome {
  const { settings } = state.must('workspaces', workspaceId);
  return {
    type: 'SessionCreated',
    data: { workspaceId, sessionId, kind: 'chat', mode: 'chat', title, settings },
  };
}
