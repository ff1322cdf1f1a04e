import { openReview } from '../../automation/reviews/open.js';
import { openChat } from '../../core/sessions/decide.js';
import { openSideChat } from '../../core/side-chats/decide.js';
import { mapAnswer, type Context, type Deciders, type Decision } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { sessionViewOf } from './views.js';

/** A session's view takes in every feature, so it is added here to the id that the rule answers with. */
const withSessionView =
  <Request>(open: (state: State, request: Request, context: Context) => Decision<string>) =>
  (state: State, request: Request, context: Context) =>
    mapAnswer(open(state, request, context), (id, after) =>
      sessionViewOf(after, after.must('sessions', id), context),
    );

export const newSessionDeciders: Deciders = {
  SessionRequested: withSessionView(openChat),
  SideChatRequested: withSessionView(openSideChat),
  ReviewRequested: withSessionView(openReview),
};
