import { useState } from 'react';
import type { RemovalChoice, WorkspaceView } from '#events';
import { workspacePath } from '../../core/workspaces/queries';
import { useAction } from '../../engine/api/use-action';
import { DeleteDialog } from './delete-dialog';
import { PurgeDialog } from './purge-dialog';

interface Chosen {
  workspace: WorkspaceView;
  choice: RemovalChoice;
}

export type Removal = ReturnType<typeof useRemoval>;

/** Acts on a choice, or opens the dialog that asks first. Keep it above whatever a change of status remounts. */
export function useRemoval() {
  const [asking, setAsking] = useState<Chosen | null>(null);
  const act = useAction((write, { workspace, choice }: Chosen) =>
    write('POST', `${workspacePath(workspace.id)}/${choice}`),
  );
  const Dialog = asking?.choice === 'purge' ? PurgeDialog : DeleteDialog;

  return {
    choose: (workspace: WorkspaceView, choice: RemovalChoice) =>
      (choice === 'purge' || choice === 'delete' ? setAsking : act.mutate)({ workspace, choice }),
    pendingFor: ({ id }: WorkspaceView) =>
      act.isPending && act.variables.workspace.id === id ? act.variables.choice : null,
    errorFor: ({ id }: WorkspaceView) => (act.variables?.workspace.id === id ? act.error : null),
    // A dialog that was closed may finish while another is open.
    dialog: asking && (
      <Dialog
        workspace={asking.workspace}
        onClose={() => setAsking((now) => (now === asking ? null : now))}
      />
    ),
  };
}
