import type { HistoryView } from '#events';
import { loopViewOf } from '../loops/views.js';
import { sessionSummaryOf } from '../sessions/views.js';
import type { State } from '../state/state.js';
import { tasksOf } from '../tasks/projection.js';
import { taskViewOf } from '../tasks/views.js';
import { workspaceViewOf } from '../workspaces/views.js';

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
