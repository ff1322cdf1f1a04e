import { useNavigate, useSearch } from '@tanstack/react-router';
import type { Comparison } from './queries';

export const BRANCH = 'branch';
export const UNCOMMITTED = 'uncommitted';

/** What the URL says of the tab. `changes` is the whole branch, what is uncommitted, or a turn's id. */
export function useChangesView(workspaceId: string) {
  const { changes = BRANCH, file, split = false } = useSearch({ strict: false });
  const navigate = useNavigate();
  const comparison: Comparison = {
    workspaceId,
    only: changes === UNCOMMITTED ? UNCOMMITTED : undefined,
    turnId: changes === UNCOMMITTED || changes === BRANCH ? undefined : changes,
  };
  const show = (view: { changes?: string; file?: string; split?: boolean }) =>
    void navigate({ to: '.', search: (search) => ({ ...search, ...view }), replace: true });
  return { changes, comparison, file, split, show };
}
