import { z } from 'zod';
import { chatChoice } from '../../core/sessions/requests.js';
import { messageRecipient } from '../../core/sessions/views.js';
import { id, pathInside, text } from '../../engine/fields.js';
import { LIMITS } from '../../engine/limits.js';
import { nothing } from '../../engine/nothing.js';
import { commentView } from './views.js';

export const commentChange = z.strictObject({ text });
export type CommentChange = z.infer<typeof commentChange>;

export const newComment = commentChange.extend({
  path: pathInside,
  line: z.int32().positive(),
  side: commentView.shape.side.optional(),
  quote: z.string().max(LIMITS.quote).optional(),
  turnId: id.optional(),
});
export type NewComment = z.infer<typeof newComment>;

export const commentRequests = {
  CommentRequested: newComment.extend({ workspaceId: id }),
  CommentEditRequested: commentChange.extend({ workspaceId: id, commentId: id }),
  CommentRemovalRequested: z.strictObject({ workspaceId: id, commentId: id }),
  CommentsSendRequested: z.strictObject({ workspaceId: id, ...chatChoice.shape }),
};

export const commentResults = {
  CommentRequested: commentView,
  CommentEditRequested: commentView,
  CommentRemovalRequested: nothing,
  CommentsSendRequested: messageRecipient,
};
