import { ofSession } from '../../core/sessions/outcomes.js';
import { ofWorkspace } from '../../core/workspaces/outcomes.js';
import { loopSpend } from '../loops/views.js';

export const crewOutcomes = {
  /** Told to the loop's own workspace, whose total must outlive the sub-agent's events. */
  SubagentSpent: ofWorkspace.extend(loopSpend.shape),
  /** Its root's workspace was deleted, so it is an ordinary chat from now on. */
  SubagentOrphaned: ofSession,
};
