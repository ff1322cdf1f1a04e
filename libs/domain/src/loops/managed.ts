import type { SessionRow } from '../sessions/projection.js';
import type { State } from '../state/state.js';

export const isManaged = (state: State, { kind, workspaceId }: SessionRow): boolean =>
  kind === 'loop' && state.get('loops', workspaceId)?.enabled === true;
