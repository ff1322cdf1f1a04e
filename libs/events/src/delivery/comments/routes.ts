import { chatChoice } from '../../core/sessions/requests.js';
import { messageRecipient } from '../../core/sessions/views.js';
import { nothing } from '../../engine/nothing.js';
import { pageOf, pageQuery } from '../../engine/pages.js';
import { commentChange, newComment } from './requests.js';
import { commentView } from './views.js';

export const commentRoutes = {
  'GET /workspaces/:id/comments': { query: pageQuery, answer: pageOf(commentView) },
  'POST /workspaces/:id/comments': { body: newComment, answer: commentView },
  'PATCH /workspaces/:id/comments/:commentId': { body: commentChange, answer: commentView },
  'DELETE /workspaces/:id/comments/:commentId': { answer: nothing },
  'POST /workspaces/:id/comments/send': { body: chatChoice, answer: messageRecipient },
};
