import { Button, Group, Modal } from '@mantine/core';
import type { ReactNode } from 'react';
import { Writes } from '../access/writes';
import type { Action } from '../api/use-action';
import { ActionForm } from '../controls/action-form';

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
    <Modal
      opened
      onClose={onClose}
      title={title}
      size={480}
      padding="lg"
      radius="md"
      closeButtonProps={{ 'aria-label': 'Close' }}
      styles={{
        content: { border: '1px solid var(--line)' },
        title: { fontWeight: 600, lineHeight: 1.4, overflowWrap: 'anywhere' },
        header: { paddingBottom: 12, minHeight: 0 },
      }}
    >
      <Writes ownerOnly>
        <ActionForm action={action} gap="md">
          {children}
          <Group gap={6} justify="flex-end">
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
    </Modal>
  );
}
