import { returnsDueIn } from './projection.js';
import type { SessionRow } from '../../core/sessions/projection.js';
import type { State } from '../../engine/state.js';

/** Sub-agents that have yet to report to a session of this workspace. */
export const liveSubagentsIn = (state: State, workspaceId: string): SessionRow[] =>
  state.each(returnsDueIn(state, workspaceId, 'crew'), ({ id }) => state.must('sessions', id));

export const liveSubagentsOf = (state: State, root: SessionRow): SessionRow[] =>
  liveSubagentsIn(state, root.workspaceId).filter(({ rootSessionId }) => rootSessionId === root.id);

export const hasRunningSubagent = (state: State, root: SessionRow): boolean =>
  liveSubagentsOf(state, root).some(({ status }) => status !== 'interrupted' && status !== 'idle');
