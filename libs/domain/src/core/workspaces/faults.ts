import { shorten, type Outcome, type WorkspaceFault } from '#events';
import type { Step } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';

export const FAULT_SENTENCE = 'Reprise hit an internal error in this workspace. Retry to go on.';

export interface FaultSite {
  workspaceId: string;
  during: WorkspaceFault['during'];
  /** Work whose processes are gone, and whose end this fault keeps from being recorded. */
  workId?: string;
}

/** A fault that comes again is no news, unless it leaves more work behind. */
export function workspaceFaulted(
  state: State,
  { workspaceId, during, workId }: FaultSite,
  error: string,
): Outcome[] {
  const workspace = state.get('workspaces', workspaceId);
  const work = workId === undefined ? undefined : state.get('work', workId);
  const abandonedId = work && !work.abandoned ? work.id : null;
  if (!workspace || (workspace.fault && abandonedId === null)) return [];
  return [
    {
      type: 'WorkspaceFaulted',
      data: { workspaceId, during, error: shorten(error, 2000), workId: abandonedId },
    },
  ];
}

/** A step whose fault is shown on its workspace, and holds up no other. */
export const isolated = (site: FaultSite, decide: Step['decide']): Step => ({
  decide,
  onFault: (state, error) => workspaceFaulted(state, site, error),
});
