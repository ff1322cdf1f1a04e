import { Anchor, Button } from '@mantine/core';
import { IconChevronDown, IconChevronUp, IconMessages, IconSend } from '@tabler/icons-react';
import { useState } from 'react';
import { counted, type CommentView } from '#events';
import { Writes } from '../../engine/controls/writes';
import { useAction } from '../../engine/api/use-action';
import { ActionButton } from '../../engine/controls/action-button';
import { InlineError } from '../../engine/controls/inline-error';
import { CommentCard } from './comment-card';
import classes from './comments.module.css';
import { nameOf } from './spot';
import { useRecipient } from '../../automation/instructions/use-recipient';

interface Props {
  workspaceId: string;
  comments: CommentView[];
  onShow: (comment: CommentView) => void;
  onSent: () => void;
}

/** Every unsent comment, whichever file or turn it is on. */
export function CommentTray({ workspaceId, comments, onShow, onSent }: Props) {
  const [open, setOpen] = useState(false);
  const { chatId, name } = useRecipient(workspaceId);
  const send = useAction(async (write) => {
    await write('POST /workspaces/:id/comments/send', { id: workspaceId, body: { chatId } });
    onSent();
  });
  const Chevron = open ? IconChevronDown : IconChevronUp;

  return (
    <section aria-label="Unsent comments" className={classes.tray}>
      <div className={classes.trayHead}>
        <Button
          variant="subtle"
          px={8}
          aria-expanded={open}
          leftSection={<IconMessages size={15} />}
          rightSection={<Chevron size={13} />}
          onClick={() => setOpen(!open)}
        >
          {counted(comments.length, 'comment')}
        </Button>
        <InlineError error={send.error} />
        <Writes ownerOnly>
          <ActionButton action={send} variant="filled" leftSection={<IconSend size={14} />}>
            Send to {name}
          </ActionButton>
        </Writes>
      </div>
      {open && (
        <div className={classes.trayList}>
          {comments.map((comment) => (
            <CommentCard
              key={comment.id}
              workspaceId={workspaceId}
              comment={comment}
              place={
                <Anchor component="button" inherit ta="left" onClick={() => onShow(comment)}>
                  {comment.path}, {nameOf(comment)}
                </Anchor>
              }
            />
          ))}
        </div>
      )}
    </section>
  );
}
