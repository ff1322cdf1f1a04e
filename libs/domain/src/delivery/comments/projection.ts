import type { CommentView } from '#events';
import { put, remove, update, type Projector } from '../../engine/projector.js';

export interface CommentRow extends CommentView {
  position: number;
  workspaceId: string;
}

declare module '../../engine/tables.js' {
  interface Rows {
    comments: CommentRow;
  }
}

export const commentViewOf = ({ position: _, workspaceId, ...view }: CommentRow): CommentView => view;

export const commentProjector: Projector = {
  CommentAdded: ({ position, time, data: { commentId, ...comment } }) =>
    put('comments', { ...comment, id: commentId, position, createdAt: time }),
  CommentEdited: ({ data }, state) => update(state, 'comments', data.commentId, { text: data.text }),
  CommentRemoved: ({ data }) => remove('comments', data.commentId),
  CommentsSent: ({ data }) => data.commentIds.flatMap((id) => remove('comments', id)),
};
