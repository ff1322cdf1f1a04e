import { Button, Group, Text } from '@mantine/core';
import { counted, type NewMessage } from '#events';
import classes from './composer.module.css';
import type { Outbox } from './use-outbox';

export function Unsent({ outbox, onEdit }: { outbox: Outbox; onEdit: (message: NewMessage) => void }) {
  return (
    <ol aria-label="Unsent messages" className={classes.unsent}>
      {outbox.messages.map(({ key, message }) => (
        <Group component="li" key={key} gap={8} wrap="nowrap" mih={26}>
          <Text size="sm" truncate flex={1}>
            {message.text}
          </Text>
          <Text size="xs" c="dimmed" flex="none">
            {message.imageIds && `${counted(message.imageIds.length, 'image')} · `}
            {outbox.isSending ? 'Sending…' : 'Not sent'}
          </Text>
          {!outbox.isSending && (
            <Button
              variant="default"
              size="compact-xs"
              onClick={() => {
                onEdit(message);
                outbox.remove(key);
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
