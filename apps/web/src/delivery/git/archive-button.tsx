import type { WorkspaceView } from '#events';
import { isPutAway } from '../../core/workspaces/statuses';
import { Writes } from '../../engine/controls/writes';
import { useAction } from '../../engine/api/use-action';
import { ActionButton } from '../../engine/controls/action-button';
import { InlineError } from '../../engine/controls/inline-error';

/** Offered once the work is merged. */
export function ArchiveButton({ workspace }: { workspace: WorkspaceView }) {
  const archive = useAction((write) => write('POST /workspaces/:id/archive', { id: workspace.id }));
  if (isPutAway(workspace)) return 'Archived';
  return (
    <Writes ownerOnly>
      <InlineError error={archive.error} />
      <ActionButton action={archive}>Archive</ActionButton>
    </Writes>
  );
}
