import type { Reaction } from '../state/decision.js';
import { busySessionsIn, stopSession } from './stop.js';

export const stopArchivedSessions: Reaction = {
  WorkspaceArchived: ({ data }, state) =>
    busySessionsIn(state, data.workspaceId).flatMap((session) => stopSession(state, session)),
};
