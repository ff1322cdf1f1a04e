import { z } from 'zod';
import { workspaceView } from '../../core/workspaces/views.js';
import { title } from '../../engine/fields.js';
import { sessionSummary } from '../sessions/views.js';

export const titlesQuery = z.object({ q: title.describe('The beginnings of words that must all occur.') });
export type TitlesQuery = z.infer<typeof titlesQuery>;

/** The newest matches of each kind. */
export const titlesView = z.object({
  workspaces: z.array(workspaceView.pick({ id: true, name: true, status: true })),
  sessions: z.array(sessionSummary.extend({ workspaceName: z.string() })),
});
export type TitlesView = z.infer<typeof titlesView>;
