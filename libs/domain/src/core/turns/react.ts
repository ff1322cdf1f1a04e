import type { Reaction } from '../../engine/decision.js';
import { busySessionsIn, stopSession } from './stop.js';

export const stopArchivedSessions: Reaction = {
  WorkspaceArchived: ({ data }, state) =>
    busySessionsIn(state, data.workspaceId).flatMap((session) => stopSession(state, session)),
};
