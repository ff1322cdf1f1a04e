import type { State } from '../../engine/state.js';

/** A loop that is blocked or waiting is still on. */
export const hasLoopOn = (state: State, workspaceId: string): boolean =>
  state.get('loops', workspaceId)?.enabled === true;
