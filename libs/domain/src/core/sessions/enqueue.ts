import type { Outcome, OutcomeData } from '#events';
import type { SessionRow } from './projection.js';

type Addressee = Pick<SessionRow, 'id' | 'workspaceId'>;
type Queued = OutcomeData<'TurnQueued'>;

export function turnQueued(
  { id: sessionId, workspaceId }: Addressee,
  turn: Pick<Queued, 'turnId' | 'prompt' | 'notice'> & Partial<Queued>,
): Outcome {
  const defaults = {
    imageIds: [],
    attended: false,
    ahead: false,
    resumes: false,
    continues: null,
    origin: null,
  };
  return { type: 'TurnQueued', data: { workspaceId, sessionId, ...defaults, ...turn } };
}

export const messageQueued = (
  session: Addressee,
  turnId: string,
  text: string,
  imageIds: string[] = [],
): Outcome => turnQueued(session, { turnId, prompt: text, imageIds, notice: null, attended: true });
