import { Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { useState } from 'react';
import type { Purge, WorkspaceView } from '#events';
import { problemOf } from '../../engine/api/request';
import type { DetailedProblem } from '../../engine/api/routes';
import { useAction } from '../../engine/api/use-action';
import { InlineError } from '../../engine/controls/inline-error';
import { Notice } from '../../engine/controls/notice';
import { Output } from '../../engine/controls/output';
import { RemovalDialog } from './removal-dialog';

export function PurgeDialog({ workspace, onClose }: { workspace: WorkspaceView; onClose: () => void }) {
  /** Set once the server has said what would be lost, after which a purge is forced. */
  const [unsaved, setUnsaved] = useState<DetailedProblem | null>(null);
  const purge = useAction(async (write) => {
    const body: Purge = { force: unsaved !== null };
    try {
      await write('POST /workspaces/:id/purge', { id: workspace.id, body });
      onClose();
    } catch (error) {
      const problem = problemOf(error);
      if (problem?.code !== 'unsaved_files') throw error;
      setUnsaved(problem);
    }
  });

  return (
    <RemovalDialog
      title={`Purge “${workspace.name}”?`}
      action={purge}
      verb={unsaved ? (unsaved.files?.length ? 'Purge and lose them' : 'Purge anyway') : 'Purge'}
      destructive={unsaved !== null}
      onClose={onClose}
    >
      <Text size="sm">
        This stops every session, saves a checkpoint and removes the worktree from the disk. The branch and
        the conversations stay. Restore brings the files back, uncommitted work included.
      </Text>
      {unsaved && (
        <div role="alert">
          <Notice tone="warning" icon={IconAlertTriangle} title={unsaved.detail}>
            {Boolean(unsaved.files?.length) && <Output text={unsaved.files?.join('\n') ?? ''} />}
          </Notice>
        </div>
      )}
      <InlineError error={purge.error} />
    </RemovalDialog>
  );
}
