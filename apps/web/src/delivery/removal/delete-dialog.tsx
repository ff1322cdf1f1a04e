import { Checkbox, Code, Text, TextInput } from '@mantine/core';
import { useNavigate } from '@tanstack/react-router';
import { useState } from 'react';
import type { WorkspaceView } from '#events';
import { useAction } from '../../engine/api/use-action';
import { InlineError } from '../../engine/controls/inline-error';
import { RemovalDialog } from './removal-dialog';

export function DeleteDialog({ workspace, onClose }: { workspace: WorkspaceView; onClose: () => void }) {
  const { id, name, branch, isolation } = workspace;
  const navigate = useNavigate();
  const [confirm, setConfirm] = useState('');
  const [deleteBranch, setDeleteBranch] = useState(false);
  const ownBranch = isolation === 'worktree' ? branch : null;
  const remove = useAction(async (write) => {
    await write('DELETE /workspaces/:id', { id, query: { confirm, deleteBranch } });
    onClose();
    // The workspace's own page goes with it, so the list tells of the outcome.
    await navigate({ to: '/workspaces', state: { deleted: { id, name, branch: ownBranch } } });
  });

  return (
    <RemovalDialog
      title={`Delete “${name}”?`}
      action={remove}
      verb="Delete for good"
      destructive
      disabled={confirm !== (branch ?? name)}
      onClose={onClose}
    >
      <Text size="sm">
        {isolation === 'worktree'
          ? 'Its worktree and checkpoints are removed, so uncommitted work is lost.'
          : 'Its checkpoints are removed. Your folder and the files in it are left as they are.'}{' '}
        Its conversations, tasks and all other text are removed from Reprise. This cannot be undone.
      </Text>
      <Text size="xs" c="dimmed">
        It does not wipe the disk. The text stays in the files of Postgres and NATS until they reuse the
        space, and in earlier exports and the agent’s own records.
      </Text>
      <TextInput
        data-autofocus
        label={
          <>
            Type <Code style={{ overflowWrap: 'anywhere' }}>{branch ?? name}</Code> to confirm
          </>
        }
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        value={confirm}
        onChange={(event) => setConfirm(event.currentTarget.value)}
      />
      {ownBranch && (
        <Checkbox
          label="Delete the branch even if it has unmerged commits"
          description="Otherwise such a branch is kept. Commits and stashes made in a submodule are always kept, as branches in your copy of it."
          checked={deleteBranch}
          onChange={(event) => setDeleteBranch(event.currentTarget.checked)}
        />
      )}
      <InlineError error={remove.error} />
    </RemovalDialog>
  );
}
