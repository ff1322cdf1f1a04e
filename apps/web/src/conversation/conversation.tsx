import { useQuery } from '@tanstack/react-query';
import type { SessionView } from '#events';
import { sessionQuery, workspaceQuery } from '../api/queries';
import { ApprovalCard } from '../approvals/approval-card';
import { AskAgent } from '../controls/inline-error';
import { Loaded } from '../controls/loaded';
import { useDraft } from '../controls/use-draft';
import { InFolderOf } from '../tools/folder';
import { Transcript } from '../transcript/transcript';
import { ConversationHeader } from './conversation-header';
import classes from './conversation.module.css';
import { NotCurrentBanner } from './not-current-banner';
import { Queue } from './queue';
import { SessionComposer } from './session-composer';
import { TurnState } from './turn-state';

/** One session, whole. It fills its parent, needs only an id, and can be on a page any number of times. */
export function Conversation({ sessionId }: { sessionId: string }) {
  return (
    <Loaded query={useQuery(sessionQuery(sessionId))}>
      {(session) => (
        <InFolderOf workspaceId={session.workspaceId}>
          <LoadedConversation key={session.id} session={session} />
        </InFolderOf>
      )}
    </Loaded>
  );
}

function LoadedConversation({ session }: { session: SessionView }) {
  const workspace = useQuery(workspaceQuery(session.workspaceId)).data;
  const draft = useDraft<string>(`message.${session.id}`, '');
  const [, setText] = draft;
  const { approval } = session;

  return (
    <AskAgent value={(question) => setText((text) => (text ? `${text}\n\n${question}` : question))}>
      <section aria-label="Conversation" className={classes.conversation}>
        <ConversationHeader session={session} />
        <NotCurrentBanner sessionId={session.id} currentId={workspace?.currentSessionId} />
        <Transcript sessionId={session.id} />
        <div className={classes.dock}>
          <div className={classes.pending}>
            {approval && <ApprovalCard key={approval.id} sessionId={session.id} approval={approval} />}
            <TurnState session={session} />
            <Queue session={session} />
          </div>
          <SessionComposer session={session} host={workspace?.host} draft={draft} />
        </div>
      </section>
    </AskAgent>
  );
}
