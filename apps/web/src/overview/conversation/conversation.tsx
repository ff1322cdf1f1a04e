import { ActionIcon } from '@mantine/core';
import { IconMessages } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Fragment, lazy, Suspense, type ReactNode } from 'react';
import type { SessionView } from '#events';
import { sessionQuery } from '../../core/sessions/queries';
import { AskAgent } from '../../engine/controls/inline-error';
import { Loaded } from '../../engine/controls/loaded';
import { named } from '../../engine/controls/named';
import { useDraft } from '../../engine/storage/use-draft';
import { InWorkspace } from '../../core/workspaces/in-workspace';
import type { Found } from '../../core/transcript/found';
import { Transcript } from '../../core/transcript/transcript';
import { Todos } from '../../core/turns/todos';
import { reportCardFor } from '../../automation/returns/report-card';
import { ConversationHeader } from './conversation-header';
import classes from './conversation.module.css';
import { Dock } from './dock';
import { NotCurrentBanner } from './not-current-banner';

const SideChatPanel = lazy(async () => ({
  default: (await import('../../core/side-chats/side-chat-panel')).SideChatPanel,
}));

/** A loop's sessions share one draft and one composer, so that typing goes on as one follows another. */
const draftNameOf = ({ kind, id, workspaceId }: SessionView) =>
  `message.${kind === 'loop' ? workspaceId : id}`;

const NO_SIDE_CHAT: { open: boolean; chatId?: string } = { open: false };

interface Props {
  sessionId: string;
  /** The banner links to other pages, which an embed and a side chat's panel do without. */
  withBanner?: boolean;
  /** The entry to open at, in place of the end. */
  found?: Found;
  /** Further buttons for the header. */
  controls?: ReactNode;
}

/** One session, whole. It fills its parent, needs only an id, and can be on a page any number of times. */
export function Conversation(props: Props) {
  return (
    <Loaded query={useQuery({ ...sessionQuery(props.sessionId), placeholderData: keepPreviousData })}>
      {(session) => (
        <InWorkspace id={session.workspaceId}>
          <LoadedConversation key={draftNameOf(session)} session={session} {...props} />
        </InWorkspace>
      )}
    </Loaded>
  );
}

function LoadedConversation(props: Props & { session: SessionView }) {
  const { session, sessionId: wantedId, withBanner = true, found, controls } = props;
  const draft = useDraft<string>(draftNameOf(session), '');
  const [, setText] = draft;
  const [side, setSide] = useDraft(`side.${draftNameOf(session)}`, NO_SIDE_CHAT);
  const toggleSide = () => setSide({ ...side, open: !side.open });

  return (
    <div className={classes.withSide}>
      <AskAgent value={(question) => setText((text) => (text ? `${text}\n\n${question}` : question))}>
        <section aria-label="Conversation" className={classes.conversation}>
          <Fragment key={session.id}>
            <ConversationHeader session={session}>
              {session.kind !== 'side' && (
                <ActionIcon
                  {...named('Side chat')}
                  aria-expanded={side.open}
                  variant={side.open ? 'light' : 'subtle'}
                  onClick={toggleSide}
                >
                  <IconMessages size={16} />
                </ActionIcon>
              )}
              {controls}
            </ConversationHeader>
            {withBanner && <NotCurrentBanner sessionId={wantedId} session={session} />}
            <Todos todos={session.todos} />
            <Transcript sessionId={session.id} cardFor={reportCardFor} found={found} />
          </Fragment>
          <Dock session={session} draft={draft} />
        </section>
      </AskAgent>
      <Suspense>
        {side.open && (
          <SideChatPanel
            parent={session}
            chatId={side.chatId}
            onChoose={(chatId) => setSide({ open: true, chatId })}
            onClose={toggleSide}
          >
            {(chatId) => <Conversation key={chatId} sessionId={chatId} withBanner={false} />}
          </SideChatPanel>
        )}
      </Suspense>
    </div>
  );
}
