import { ActionIcon, EmptyState, Space, Stack, Text } from '@mantine/core';
import { IconMessagePlus, IconMessages, IconX } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { NewSideChat, SessionView } from '#events';
import { InlineError } from '../../engine/controls/inline-error';
import { List } from '../../engine/controls/list';
import { named } from '../../engine/controls/named';
import { useDraft } from '../../engine/storage/use-draft';
import { Composer } from '../composer/composer';
import { useOpeningOutbox } from '../composer/use-outbox';
import { SessionChoice } from '../sessions/session-row';
import { sideChatsQuery } from './queries';
import classes from './side-chats.module.css';

interface Props {
  parent: SessionView;
  /** The side chat on show. With none, the panel offers to start one. */
  chatId: string | undefined;
  onChoose: (chatId?: string) => void;
  onClose: () => void;
  children: (chatId: string) => ReactNode;
}

export function SideChatPanel({ parent, chatId, onChoose, onClose, children }: Props) {
  return (
    <aside aria-label="Side chat" className={classes.panel}>
      <header className={classes.head}>
        <Text size="sm" fw={500}>
          Side chat
        </Text>
        <Space flex={1} />
        {chatId && (
          <ActionIcon {...named('Another side chat')} onClick={() => onChoose()}>
            <IconMessagePlus size={16} />
          </ActionIcon>
        )}
        <ActionIcon {...named('Close the side chat')} onClick={onClose}>
          <IconX size={16} />
        </ActionIcon>
      </header>
      {chatId ? children(chatId) : <FirstQuestion parent={parent} onChoose={onChoose} />}
    </aside>
  );
}

function FirstQuestion({ parent, onChoose }: Pick<Props, 'parent' | 'onChoose'>) {
  const earlier = useQuery(sideChatsQuery(parent));
  const draft = useDraft<string>(`question.${parent.workspaceId}`, '');
  const outbox = useOpeningOutbox(`side.${parent.id}`, async (write, { text }) => {
    const body: NewSideChat = { text };
    const { id } = await write('POST /sessions/:id/side-chats', { id: parent.id, body });
    onChoose(id);
    return id;
  });

  return (
    <>
      <Stack flex={1} p="md" className={classes.start}>
        <EmptyState
          size="sm"
          my="auto"
          icon={<IconMessages />}
          title="Ask without disturbing the agent"
          description="A second agent reads the conversation as it stands now, and can change nothing."
        />
        {Boolean(earlier.data?.length) && (
          <List title="Earlier side chats">
            {earlier.data?.toReversed().map((chat) => (
              <SessionChoice key={chat.id} session={chat} onChoose={onChoose} />
            ))}
          </List>
        )}
        <InlineError error={earlier.error} />
      </Stack>
      <Stack gap={8} px="md" pb="md">
        <Composer draft={draft} outbox={outbox} placeholder="Ask about this session…" autoFocus>
          <Space flex={1} />
        </Composer>
      </Stack>
    </>
  );
}
