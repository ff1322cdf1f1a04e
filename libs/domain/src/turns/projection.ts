import type { OutcomeData, TurnEnding, WaitReason } from '#events';
import { put, update, type Projector } from '../state/projector.js';

export interface TurnRow extends Omit<OutcomeData<'TurnQueued'>, 'turnId' | 'ahead'> {
  id: string;
  position: number;
  host: string;
  stage: 'queued' | 'active' | 'over';
  delayedBy: WaitReason | null;
  prompted: boolean;
  /** Set while it is still active, this is how it will end once its processes are gone. */
  ending: TurnEnding | null;
}

export const turnIds = ({ workspaceId, sessionId, id }: TurnRow) => ({ workspaceId, sessionId, turnId: id });

export const turnProjector: Projector = {
  TurnQueued: ({ position, data: { turnId, ahead: _, ...queued } }, state) =>
    put('turns', {
      ...queued,
      id: turnId,
      position,
      host: state.must('sessions', queued.sessionId).host,
      stage: 'queued',
      delayedBy: null,
      prompted: false,
      ending: null,
    }),
  MessageEdited: ({ data }, state) => update(state, 'turns', data.turnId, { prompt: data.prompt }),
  TurnWithdrawn: ({ data }, state) => update(state, 'turns', data.turnId, { stage: 'over' }),
  TurnDelayed: ({ data }, state) => update(state, 'turns', data.turnId, { delayedBy: data.reason }),
  TurnStarted: ({ data }, state) => update(state, 'turns', data.turnId, { stage: 'active', delayedBy: null }),
  TurnPrompted: ({ data }, state) => update(state, 'turns', data.turnId, { prompted: true }),
  TurnStopping: ({ data }, state) => update(state, 'turns', data.turnId, { ending: data.ending }),
  TurnEnded: ({ data: { workspaceId: _, sessionId: __, turnId, ...ending } }, state) =>
    update(state, 'turns', turnId, { stage: 'over', ending }),
};
