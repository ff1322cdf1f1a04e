import type { Admission, HostCapacity } from '../../core/work/kind.js';
import { isolated } from '../../core/workspaces/faults.js';
import { acceptSteps, type Context, type Decision } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { WORK_KINDS } from './kinds.js';

/** Gives the host's free folders and places to the work that has waited longest. */
export function admitWork(state: State, capacity: HostCapacity, context: Context): Decision {
  const admission: Admission = { ...capacity, ...context, reservations: [] };
  const steps = state.each(Object.values(WORK_KINDS), (kind) =>
    kind
      .due(state, capacity.host)
      .map(({ id, workspaceId }) =>
        isolated({ workspaceId, during: 'admission' }, (current) => kind.admit(current, id, admission)),
      ),
  );
  return acceptSteps(steps.flat());
}
