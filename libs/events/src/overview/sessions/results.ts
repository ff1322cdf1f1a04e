import { sessionView } from './views.js';

/** These requests are declared in lower layers, but answer with a session's view, which spans layers. */
export const newSessionResults = {
  SessionRequested: sessionView,
  SideChatRequested: sessionView,
  ReviewRequested: sessionView,
};
