import { z } from 'zod';
import { position, time } from '../fields.js';
import { loopView } from '../loops/views.js';
import { cursor } from '../pages.js';
import { sessionSummary } from '../sessions/views.js';
import { taskView } from '../tasks/views.js';
import { workspaceView } from '../workspaces/views.js';

export const historyQuery = z.object({ at: cursor });
export type HistoryQuery = z.infer<typeof historyQuery>;

/** A workspace as it was at one position of the log. */
export const historyView = z.object({
  position,
  /** Of its last event up to there. */
  time,
  workspace: workspaceView,
  sessions: z.array(sessionSummary),
  tasks: z.array(taskView),
  loop: loopView,
});
export type HistoryView = z.infer<typeof historyView>;
