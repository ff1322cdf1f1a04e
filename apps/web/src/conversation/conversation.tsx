import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Fragment } from 'react';
import type { SessionView } from '#events';
import { sessionQuery, workspaceQuery } from '../api/queries';
import { ApprovalCard } from '../approvals/approval-card';
import { AskAgent } from '../controls/inline-error';
import { Loaded } from '../controls/loaded';
import { useDraft } from '../controls/use-draft';
import { InstructionComposer } from '../instructions/instruction-composer';
import { Instructions } from '../instructions/instructions';
import { InFolderOf } from '../tools/folder';
import { Transcript } from '../transcript/transcript';
import { ConversationHeader } from './conversation-header';
import classes from './conversation.module.css';
import { NotCurrentBanner } from './not-current-banner';
import { Queue } from './queue';
import { SessionComposer } from './session-composer';
import { TurnState } from './turn-state';

/** A loop's sessions share one draft and one composer, so that typing goes on as one follows another. */
const draftNameOf = ({ kind, id, workspaceId }: SessionView) =>
  `message.${kind === 'loop' ? workspaceId : id}`;

/** One session, whole. It fills its parent, needs only an id, and can be on a page any number of times. */
export function Conversation({ sessionId }: { sessionId: string }) {
  return (
    <Loaded query={useQuery({ ...sessionQuery(sessionId), placeholderData: keepPreviousData })}>
      {(session) => (
        <InFolderOf workspaceId={session.workspaceId}>
          <LoadedConversation key={draftNameOf(session)} session={session} wantedId={sessionId} />
        </InFolderOf>
      )}
    </Loaded>
  );
}

function LoadedConversation({ session, wantedId }: { session: SessionView; wantedId: string }) {
  const workspace = useQuery(workspaceQuery(session.workspaceId)).data;
  const draft = useDraft<string>(draftNameOf(session), '');
  const [, setText] = draft;
  const { approval, managed, workspaceId } = session;

  return (
    <AskAgent value={(question) => setText((text) => (text ? `${text}\n\n${question}` : question))}>
      <section aria-label="Conversation" className={classes.conversation}>
        <Fragment key={session.id}>
          <ConversationHeader session={session} />
          <NotCurrentBanner sessionId={wantedId} workspaceId={workspaceId} />
          <Transcript sessionId={session.id} />
        </Fragment>
        <div className={classes.dock}>
          <div className={classes.pending}>
            {approval && <ApprovalCard key={approval.id} sessionId={session.id} approval={approval} />}
            <TurnState session={session} />
            <Queue session={session} />
            {managed && (
              <Instructions
                workspaceId={workspaceId}
                title="Instructions"
                states={['pending', 'dispatching', 'delivered']}
              />
            )}
          </div>
          {managed ? (
            <InstructionComposer workspaceId={workspaceId} draft={draft} />
          ) : (
            <SessionComposer session={session} host={workspace?.host} draft={draft} />
          )}
        </div>
      </section>
    </AskAgent>
  );
}
