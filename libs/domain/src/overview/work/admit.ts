import type { Admission, HostCapacity } from '../../core/work/kind.js';
import { isolated } from '../../core/workspaces/faults.js';
import { folderStamp } from '../../core/workspaces/folder-problems.js';
import type { WorkspaceRow } from '../../core/workspaces/projection.js';
import { acceptSteps, mapAnswer, type Context, type Decision } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { WORK_KINDS } from './kinds.js';

/**
 * Gives the host's free folders and places to the work that has waited longest. It answers with the workspaces
 * whose work waits for the host to look at their folders.
 */
export function admitWork(state: State, capacity: HostCapacity, context: Context): Decision<WorkspaceRow[]> {
  const admission: Admission = { ...capacity, ...context, reservations: [] };
  const due = state
    .each(Object.values(WORK_KINDS), (kind) =>
      kind.due(state, capacity.host).map(({ id, workspaceId }) => ({ kind, id, workspaceId })),
    )
    .flat();
  const unseen = state
    .each([...new Set(due.map(({ workspaceId }) => workspaceId))], (id) => state.get('workspaces', id) ?? [])
    .flat()
    .filter((workspace) => !capacity.hasSeen(folderStamp(workspace)));
  const unseenIds = new Set(unseen.map(({ id }) => id));
  const steps = due
    .filter(({ workspaceId }) => !unseenIds.has(workspaceId))
    .map(({ kind, id, workspaceId }) =>
      isolated({ workspaceId, during: 'admission' }, (current) => kind.admit(current, id, admission)),
    );
  return mapAnswer(acceptSteps(steps), () => unseen);
}
