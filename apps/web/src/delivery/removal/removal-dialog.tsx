import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { Writes } from '../../engine/controls/writes';
import type { Action } from '../../engine/api/use-action';
import { ActionForm } from '../../engine/controls/action-form';
import { Dialog } from '../../engine/controls/dialog';

interface Props {
  title: string;
  action: Action;
  /** The label of the button that goes ahead. */
  verb: string;
  destructive: boolean;
  disabled?: boolean;
  onClose: () => void;
  children: ReactNode;
}

export function RemovalDialog({ title, action, verb, destructive, disabled, onClose, children }: Props) {
  return (
    <Dialog title={title} size={480} onClose={onClose}>
      <Writes ownerOnly>
        <ActionForm action={action} gap="md">
          {children}
          <Group gap={8} justify="flex-end">
            <Button variant="default" onClick={onClose}>
              {action.isPending ? 'Close' : 'Cancel'}
            </Button>
            <Button
              type="submit"
              color={destructive ? 'red.9' : undefined}
              disabled={disabled}
              loading={action.isPending}
            >
              {verb}
            </Button>
          </Group>
        </ActionForm>
      </Writes>
    </Dialog>
  );
}
