import type { Outcome, WorkspaceFault } from '#events';
import { CUT_BY_RESTART } from '../../core/turns/observe.js';
import { isolated } from '../../core/workspaces/faults.js';
import { acceptSteps, type Decision } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { WORK_KINDS } from './kinds.js';

const faultCleared = (workspaceId: string): Outcome => ({
  type: 'WorkspaceFaultCleared',
  data: { workspaceId },
});

/**
 * Ends the work of a worker that died, for a successor that has confirmed its processes gone. `salvaged` is what
 * could still be saved of each, and may end it. Faults get another try too, since this may be a release that
 * fixes them.
 */
export function recoverHost(
  state: State,
  host: string,
  lastSeenAt: string,
  salvaged: ReadonlyMap<string, Outcome[]> = new Map(),
): Decision {
  const cut = { lastSeenAt, detail: CUT_BY_RESTART.detail };
  return acceptSteps([
    ...state
      .find('workspaces', { host, hasFault: true })
      .map(({ id }) => isolated({ workspaceId: id, during: 'recovery' }, () => [faultCleared(id)])),
    ...state.find('work', { host }).flatMap((work) => {
      const site = { workspaceId: work.workspaceId, during: 'recovery', workId: work.id } as const;
      return [
        isolated(site, () => salvaged.get(work.id) ?? []),
        isolated(site, (current) =>
          current.get('work', work.id) ? [WORK_KINDS[work.kind].cut(current, work, cut)] : [],
        ),
      ];
    }),
  ]);
}

/** Lets a workspace go on, and ends the work that its fault left behind. */
export function recoverWorkspace(state: State, workspaceId: string, { time }: WorkspaceFault): Outcome[] {
  const cut = { lastSeenAt: time, detail: 'Reprise hit an internal error while the agent was working.' };
  const abandoned = state.find('work', { workspaceId }).filter(({ abandoned }) => abandoned);
  return [faultCleared(workspaceId), ...abandoned.map((work) => WORK_KINDS[work.kind].cut(state, work, cut))];
}
