import { newReview } from '../../automation/reviews/requests.js';
import { newSession, sessionChange } from '../../core/sessions/requests.js';
import { newSideChat } from '../../core/side-chats/requests.js';
import { pageOf } from '../../engine/pages.js';
import { sessionsQuery, sessionView } from './views.js';

export const sessionRoutes = {
  'POST /workspaces/:id/reviews': { body: newReview, answer: sessionView },
  'POST /sessions/:id/side-chats': { body: newSideChat, answer: sessionView },
  'POST /workspaces/:id/sessions': { body: newSession, answer: sessionView },
  'GET /sessions': { query: sessionsQuery, answer: pageOf(sessionView) },
  'GET /sessions/:id': { answer: sessionView },
  'PATCH /sessions/:id': { body: sessionChange, answer: sessionView },
};
