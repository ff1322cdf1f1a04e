import { ActionIcon, Button, Group, Stack, Text, Textarea } from '@mantine/core';
import { IconPencil, IconX } from '@tabler/icons-react';
import { useRef } from 'react';
import { counted, type MessageChange, type SessionView } from '#events';
import { useAction } from '../../engine/api/use-action';
import { InlineError } from '../../engine/controls/inline-error';
import { named } from '../../engine/controls/named';
import { Writes } from '../../engine/controls/writes';
import type { Draft } from '../../engine/storage/use-draft';
import { SentImages } from '../images/sent-images';
import { QueueBox } from './queue-box';
import { withEdit, type Edits } from './queue-edits';

type Message = SessionView['queue'][number];

export function Queue({ session, edits: [edits, setEdits] }: { session: SessionView; edits: Draft<Edits> }) {
  const { id: sessionId, queue, queueHeld } = session;
  // A message that started before it could be held keeps its row, so that the edit is not lost.
  const ids = new Set([
    ...Object.keys(edits).filter((id) => !queue.some((message) => message.id === id)),
    ...queue.map(({ id }) => id),
  ]);

  return (
    <QueueBox label="Queue">
      <Text size="xs" c="dimmed" py={4}>
        {counted(queue.length, 'message')} {queueHeld ? 'held until you continue or send another' : 'queued'}
      </Text>
      <Writes>
        <ol>
          {[...ids].map((messageId) => (
            <Row
              key={messageId}
              address={{ id: sessionId, messageId }}
              message={queue.find(({ id }) => id === messageId)}
              typed={edits[messageId]}
              onType={(text) => setEdits(withEdit(messageId, text))}
            />
          ))}
        </ol>
      </Writes>
    </QueueBox>
  );
}

interface RowProps {
  address: { id: string; messageId: string };
  message: Message | undefined;
  /** Undefined unless it is being edited here. */
  typed: string | undefined;
  onType: (text: string | undefined) => void;
}

function Row({ address, message, typed, onType }: RowProps) {
  const route = 'PATCH /sessions/:id/messages/:messageId';
  const holding = useRef<Promise<unknown>>(undefined);
  const hold = useAction((write) => write(route, { ...address, body: { editing: true } }));
  const finish = useAction(async (write, body: MessageChange) => {
    // A hold that arrived late would never be released.
    await holding.current;
    await write(route, { ...address, body });
    onType(undefined);
  });
  const remove = useAction((write) => write('DELETE /sessions/:id/messages/:messageId', address));
  const edit = (text: string) => {
    onType(text);
    holding.current = hold.mutateAsync().catch(() => undefined);
  };
  const cancel = () => (message ? finish.mutate({ editing: false }) : onType(undefined));

  return (
    <li>
      {typed !== undefined && (
        <Stack gap={6} py={4} pr={6}>
          <Textarea
            aria-label="Queued message"
            autoFocus
            autosize
            maxRows={6}
            value={typed}
            onChange={(event) => onType(event.currentTarget.value)}
            onKeyDown={(event) => event.key === 'Escape' && cancel()}
          />
          <InlineError error={finish.error ?? hold.error} />
          <Group gap={6}>
            <Button
              aria-busy={finish.isPending}
              disabled={!typed.trim()}
              loading={finish.isPending}
              onClick={() => finish.mutate({ text: typed })}
            >
              Save
            </Button>
            <Button variant="default" onClick={cancel}>
              Cancel
            </Button>
          </Group>
        </Stack>
      )}
      {typed === undefined && message && (
        <Group gap={2} wrap="nowrap" mih={28}>
          <Text size="sm" truncate flex={1}>
            {message.text}
          </Text>
          {message.editing && (
            <Text size="xs" c="dimmed" flex="none" px={6}>
              Waits for an edit
            </Text>
          )}
          {message.editable && (
            <>
              <ActionIcon {...named('Edit')} onClick={() => edit(message.text)}>
                <IconPencil size={14} />
              </ActionIcon>
              <ActionIcon
                {...named('Remove')}
                aria-busy={remove.isPending}
                loading={remove.isPending}
                onClick={() => remove.mutate()}
              >
                <IconX size={14} />
              </ActionIcon>
            </>
          )}
        </Group>
      )}
      {message && message.imageIds.length > 0 && <SentImages ids={message.imageIds} />}
      <InlineError error={remove.error} />
    </li>
  );
}
