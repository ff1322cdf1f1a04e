import { useState } from 'react';
import type { RemovalChoice, WorkspaceView } from '#events';
import { useAction } from '../../engine/api/use-action';
import { DeleteDialog } from './delete-dialog';
import { PurgeDialog } from './purge-dialog';

type AskingFirst = 'purge' | 'delete';

interface Chosen<Choice> {
  workspace: WorkspaceView;
  choice: Choice;
}

export type Removal = ReturnType<typeof useRemoval>;

/** Acts on a choice, or opens the dialog that asks first. Keep it above whatever a change of status remounts. */
export function useRemoval() {
  const [asking, setAsking] = useState<Chosen<AskingFirst> | null>(null);
  const act = useAction((write, { workspace, choice }: Chosen<Exclude<RemovalChoice, AskingFirst>>) =>
    write(`POST /workspaces/:id/${choice}`, { id: workspace.id }),
  );
  const Dialog = asking?.choice === 'purge' ? PurgeDialog : DeleteDialog;

  return {
    choose: (workspace: WorkspaceView, choice: RemovalChoice) =>
      choice === 'purge' || choice === 'delete'
        ? setAsking({ workspace, choice })
        : act.mutate({ workspace, choice }),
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
