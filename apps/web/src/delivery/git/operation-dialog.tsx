import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import type { OperationView } from '#events';
import { problemOf } from '../../engine/api/request';
import { useAction, type Write } from '../../engine/api/use-action';
import { ActionForm } from '../../engine/controls/action-form';
import { Dialog } from '../../engine/controls/dialog';
import { InlineError } from '../../engine/controls/inline-error';

interface Props {
  title: string;
  verb: string;
  send: (write: Write) => Promise<OperationView>;
  /** Set while the request cannot be made. */
  disabled?: boolean;
  onAccepted?: () => void;
  onClose: () => void;
  children: ReactNode;
}

/** Asks for an operation. It stays open on a failure, but for a conflict, whose remedy is on the page. */
export function OperationDialog({ title, verb, send, disabled, onAccepted, onClose, children }: Props) {
  const action = useAction(async (write) => {
    try {
      await send(write);
      onAccepted?.();
    } catch (error) {
      if (problemOf(error)?.code !== 'merge_conflict') throw error;
    }
    onClose();
  });
  return (
    <Dialog title={title} onClose={onClose}>
      <ActionForm action={action}>
        {children}
        <InlineError error={action.error} />
        <Group justify="flex-end" gap={8}>
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" loading={action.isPending} disabled={disabled}>
            {verb}
          </Button>
        </Group>
      </ActionForm>
    </Dialog>
  );
}
