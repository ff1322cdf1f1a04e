import type { RemovalChoice } from '#events';
import type { WorkspaceRow } from './projection.js';

export function removalChoicesOf({ purged, archived, isolation }: WorkspaceRow): RemovalChoice[] {
  if (purged) return ['restore', 'delete'];
  const first = archived ? 'unarchive' : 'archive';
  return isolation === 'worktree' ? [first, 'purge', 'delete'] : [first, 'delete'];
}
