import { Button, Radio, Stack, Text } from '@mantine/core';
import { IconArrowBackUp, IconArrowForwardUp } from '@tabler/icons-react';
import { useState } from 'react';
import type { CheckpointView, Rewind, WorkspaceView } from '#events';
import { Writes } from '../../engine/controls/writes';
import { useAction } from '../../engine/api/use-action';
import { ActionButton } from '../../engine/controls/action-button';
import { OperationDialog } from '../git/operation-dialog';
import { Refusal } from '../git/refusal';

interface Props {
  workspace: WorkspaceView;
  turn: CheckpointView;
}

export function RewindButton({ workspace, turn }: Props) {
  const [open, setOpen] = useState(false);
  const [to, setTo] = useState<NonNullable<Rewind['to']>>('after');
  return (
    <>
      <Writes ownerOnly>
        <Button
          variant="default"
          flex="none"
          leftSection={<IconArrowBackUp size={14} />}
          onClick={() => setOpen(true)}
        >
          Rewind…
        </Button>
      </Writes>
      {open && (
        <OperationDialog
          title="Rewind the files"
          verb="Rewind"
          send={(write) =>
            write('POST /workspaces/:id/rewind', { id: workspace.id, body: { turnId: turn.turnId, to } })
          }
          onClose={() => setOpen(false)}
        >
          <Text size="sm" c="dimmed" lineClamp={2}>
            “{turn.label}”
          </Text>
          <Radio.Group aria-label="Rewind to" value={to} onChange={setTo}>
            <Stack gap={8}>
              <Radio value="after" label="As this turn left them" />
              <Radio value="before" label="As they were before this turn" />
            </Stack>
          </Radio.Group>
          <Text size="sm">
            Only files change: the conversation, the commits and ignored files stay as they are. The files are
            saved first, so you can undo this.
          </Text>
        </OperationDialog>
      )}
    </>
  );
}

export function UndoRewind({ workspace }: Pick<Props, 'workspace'>) {
  const undo = useAction((write) => write('POST /workspaces/:id/rewind/undo', { id: workspace.id }));
  return (
    <Writes ownerOnly>
      <ActionButton action={undo} leftSection={<IconArrowForwardUp size={14} />}>
        Undo the rewind
      </ActionButton>
      <Refusal error={undo.error} />
    </Writes>
  );
}
