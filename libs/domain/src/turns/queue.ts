import type { Outcome, OutcomeData } from '#events';
import type { SessionRow } from '../sessions/projection.js';

type Addressee = Pick<SessionRow, 'id' | 'workspaceId'>;
type Queued = OutcomeData<'TurnQueued'>;

export function turnQueued(
  { id: sessionId, workspaceId }: Addressee,
  turn: Pick<Queued, 'turnId' | 'prompt' | 'notice'> & Partial<Queued>,
): Outcome {
  const defaults = { attended: false, ahead: false, resumes: false, continues: null, origin: null };
  return { type: 'TurnQueued', data: { workspaceId, sessionId, ...defaults, ...turn } };
}

export const messageQueued = (session: Addressee, turnId: string, text: string): Outcome =>
  turnQueued(session, { turnId, prompt: text, notice: null, attended: true });
