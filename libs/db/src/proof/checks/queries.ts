import { checkRunViewOf } from '#domain';
import type { CheckRunView } from '#events';
import type { Snapshot } from '../../engine/projections/snapshot.js';

export const findCheckRun = (
  snapshot: Snapshot,
  workspaceId: string,
  id: string,
): Promise<CheckRunView | undefined> =>
  snapshot.view((state) => {
    const run = state.get('checkRuns', id);
    return run?.workspaceId === workspaceId ? checkRunViewOf(run) : undefined;
  });
