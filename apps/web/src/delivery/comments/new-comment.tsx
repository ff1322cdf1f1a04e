import { useAction } from '../../engine/api/use-action';
import { useDraft } from '../../engine/storage/use-draft';
import { CommentForm } from './comment-form';
import classes from './comments.module.css';
import type { Spot } from './spot';

interface Props {
  workspaceId: string;
  turnId?: string;
  spot: Spot;
  onClose: () => void;
}

export function NewComment({ workspaceId, turnId, spot, onClose }: Props) {
  const name = `comment.${workspaceId}.${spot.side}.${spot.line}.${spot.path}`;
  const [text, setText] = useDraft<string>(name, '');
  const close = () => {
    setText('');
    onClose();
  };
  const add = useAction(async (write) => {
    await write('POST /workspaces/:id/comments', { id: workspaceId, body: { ...spot, text, turnId } });
    close();
  }, name);
  return (
    <div className={classes.card}>
      <CommentForm action={add} verb="Add comment" text={text} onChange={setText} onCancel={close} />
    </div>
  );
}
