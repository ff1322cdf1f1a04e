import type { WorkspaceView } from '#events';
import { Writes } from '../access/writes';
import { workspacePath } from '../api/queries';
import { useAction } from '../api/use-action';
import { ActionButton } from '../controls/action-button';
import { InlineError } from '../controls/inline-error';

/** Offered once the work is merged. */
export function ArchiveButton({ workspace }: { workspace: WorkspaceView }) {
  const archive = useAction((write) => write('POST', `${workspacePath(workspace.id)}/archive`));
  if (workspace.status !== 'ready') return 'Archived';
  return (
    <Writes ownerOnly>
      <InlineError error={archive.error} />
      <ActionButton action={archive}>Archive</ActionButton>
    </Writes>
  );
}
