import type { Outcome } from '#events';
import type { State } from '../../engine/state.js';
import { turnQueued } from '../sessions/enqueue.js';
import type { SessionRow } from '../sessions/projection.js';
import type { TurnRow } from './projection.js';
import { cutTurnPrompt, NEXT_STEP_PROMPT } from './prompts.js';

/** Continue would only fail again in a full conversation. A message, such as `/compact`, still goes there. */
export const leavesConversation = (session: SessionRow, { resumes }: TurnRow): boolean =>
  resumes && session.isFull;

/** The turn that takes up a session where its last one ended. */
export function continuation(state: State, session: SessionRow, turnId: string, attended: boolean): Outcome {
  const turn = { turnId, attended, ahead: true, resumes: true };
  const { lastTurn } = session;
  if (!lastTurn || lastTurn.ending.outcome === 'completed') {
    return turnQueued(session, {
      ...turn,
      prompt: NEXT_STEP_PROMPT,
      notice: 'Asked the agent for the next step.',
    });
  }
  // A Continue that is itself interrupted repeats the first request again, not its own wording.
  const cut = state.must('turns', state.must('turns', lastTurn.id).continues ?? lastTurn.id);
  return turnQueued(session, {
    ...turn,
    prompt: cutTurnPrompt(cut.prompt),
    notice: session.isFull
      ? 'Asked the agent to continue in a new conversation, with the end of this one.'
      : 'Asked the agent to continue where it was cut off.',
    imageIds: cut.imageIds,
    continues: cut.id,
    origin: cut.origin,
  });
}
