import { z } from 'zod';
import { loopView } from '../../automation/loops/views.js';
import { workspaceView } from '../../core/workspaces/views.js';
import { position, time } from '../../engine/fields.js';
import { cursor } from '../../engine/pages.js';
import { taskView } from '../../proof/tasks/views.js';
import { sessionSummary } from '../sessions/views.js';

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
