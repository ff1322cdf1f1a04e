import type { HistoryView } from '#events';
import { loopViewOf } from '../../automation/loops/views.js';
import { sessionSummaryOf } from '../sessions/views.js';
import type { State } from '../../engine/state.js';
import { tasksOf } from '../../proof/tasks/projection.js';
import { taskViewOf } from '../../proof/tasks/views.js';
import { workspaceViewOf } from '../../core/workspaces/views.js';

/** `state` is a replay up to that position. Undefined if the workspace did not exist then. */
export function historyViewOf(
  state: State,
  workspaceId: string,
  { position, time }: Pick<HistoryView, 'position' | 'time'>,
): HistoryView | undefined {
  const workspace = state.get('workspaces', workspaceId);
  return (
    workspace && {
      position,
      time,
      workspace: workspaceViewOf(workspace),
      sessions: state.each(state.find('sessions', { workspaceId }), (session) =>
        sessionSummaryOf(state, session, { now: time }),
      ),
      tasks: tasksOf(state, workspaceId).map(taskViewOf),
      loop: loopViewOf(state, workspaceId, time),
    }
  );
}
