import type { SessionRow } from './projection.js';
import type { State } from '../state/state.js';

export const isManaged = (state: State, { kind, workspaceId }: SessionRow): boolean =>
  kind === 'side' || (kind === 'loop' && state.get('loops', workspaceId)?.enabled === true);
