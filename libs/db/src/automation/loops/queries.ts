import { loopViewOf } from '#domain';
import type { LoopView } from '#events';
import type { Snapshot } from '../../engine/projections/snapshot.js';

export const findLoop = (snapshot: Snapshot, workspaceId: string): Promise<LoopView | undefined> =>
  snapshot.view(
    (state) =>
      state.get('workspaces', workspaceId) && loopViewOf(state, workspaceId, new Date().toISOString()),
  );
