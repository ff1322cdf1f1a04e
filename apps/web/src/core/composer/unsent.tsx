import { Button, Group, Text } from '@mantine/core';
import { counted, type NewMessage } from '#events';
import classes from './composer.module.css';
import type { Sender } from './use-outbox';

/** Puts a message back into the box, ahead of what has been typed since. */
export const withUnsent = (unsent: string) => (typed: string) => (typed ? `${unsent}\n\n${typed}` : unsent);

export function Unsent({ outbox, onEdit }: { outbox: Sender; onEdit: (message: NewMessage) => void }) {
  return (
    <ol aria-label="Unsent messages" className={classes.unsent}>
      {outbox.messages.map(({ key, message }) => (
        <Group component="li" key={key} gap={8} wrap="nowrap" mih={26}>
          <Text size="sm" truncate flex={1}>
            {message.text}
          </Text>
          <Text size="xs" c="dimmed" flex="none">
            {message.imageIds && `${counted(message.imageIds.length, 'image')} · `}
            {outbox.isSending ? 'Sending…' : 'Not confirmed'}
          </Text>
          {!outbox.isSending && (
            <Button
              variant="default"
              size="compact-xs"
              onClick={() => {
                onEdit(message);
                outbox.takeBack({ key, message });
              }}
            >
              Edit
            </Button>
          )}
        </Group>
      ))}
    </ol>
  );
}
