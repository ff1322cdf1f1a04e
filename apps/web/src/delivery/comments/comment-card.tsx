import { ActionIcon } from '@mantine/core';
import { IconMessage, IconPencil, IconTrash } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { CommentChange, CommentView } from '#events';
import { Writes } from '../../engine/controls/writes';
import { useAction } from '../../engine/api/use-action';
import { InlineError } from '../../engine/controls/inline-error';
import { named } from '../../engine/controls/named';
import { useDraft } from '../../engine/storage/use-draft';
import { CommentForm } from './comment-form';
import classes from './comments.module.css';
import { nameOf } from './spot';

const NOT_EDITING: Partial<CommentChange> = {};

interface Props {
  workspaceId: string;
  comment: CommentView;
  /** For a comment that is shown away from its line, which is then quoted. */
  place?: ReactNode;
}

export function CommentCard({ workspaceId, comment, place }: Props) {
  const params = { id: workspaceId, commentId: comment.id };
  const [edit, setEdit] = useDraft(`comment.${comment.id}`, NOT_EDITING);
  const remove = useAction((write) => write('DELETE /workspaces/:id/comments/:commentId', params));
  const save = useAction(async (write) => {
    await write('PATCH /workspaces/:id/comments/:commentId', {
      ...params,
      body: { text: edit.text ?? comment.text },
    });
    setEdit(NOT_EDITING);
  });

  return (
    <article aria-label={`Comment on ${nameOf(comment)}`} className={classes.card}>
      <header>
        <IconMessage size={14} />
        <span>{place ?? `On ${nameOf(comment)} · not sent yet`}</span>
        <Writes ownerOnly>
          <ActionIcon
            {...named('Edit the comment')}
            size="sm"
            onClick={() => setEdit({ text: comment.text })}
          >
            <IconPencil size={14} />
          </ActionIcon>
          <ActionIcon
            {...named('Remove the comment')}
            size="sm"
            loading={remove.isPending}
            onClick={() => remove.mutate()}
          >
            <IconTrash size={14} />
          </ActionIcon>
        </Writes>
      </header>
      {place && comment.quote.trim() && <blockquote>{comment.quote.trim()}</blockquote>}
      {edit.text === undefined ? (
        <p>{comment.text}</p>
      ) : (
        <CommentForm
          action={save}
          verb="Save"
          text={edit.text}
          onChange={(text) => setEdit({ text })}
          onCancel={() => setEdit(NOT_EDITING)}
        />
      )}
      <InlineError error={remove.error} />
    </article>
  );
}
