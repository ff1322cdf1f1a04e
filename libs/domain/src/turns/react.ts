import type { Reaction } from '../state/decision.js';
import { stopSession } from './stop.js';

export const stopArchivedSessions: Reaction = {
  WorkspaceArchived: ({ data: { workspaceId } }, state) =>
    state
      .each(['running', 'waiting', 'stopping', 'queued'] as const, (status) =>
        state.find('sessions', { workspaceId, status }),
      )
      .flat()
      .flatMap((session) => stopSession(state, session)),
};
