import type { ReturnKind, ReturnView } from '#events';
import { put, update, type Projector } from '../../engine/projector.js';
import type { State } from '../../engine/state.js';

/** Reviews and sub-agents report through this one table. Leaving `pending` is what makes it once. */
export interface ReturnRow extends ReturnView {
  /** The session that reports. */
  id: string;
  position: number;
  workspaceId: string;
  toWorkspaceId: string;
  kind: ReturnKind;
}

declare module '../../engine/tables.js' {
  interface Rows {
    returns: ReturnRow;
  }
}

export const returnIds = ({ workspaceId, id, toSessionId }: ReturnRow) => ({
  workspaceId,
  sessionId: id,
  toSessionId,
});

export function pendingReturnOf(state: State, sessionId: string): ReturnRow | undefined {
  const promised = state.get('returns', sessionId);
  return promised?.state === 'pending' ? promised : undefined;
}

export const returnsDueIn = (state: State, toWorkspaceId: string, kind: ReturnKind): ReturnRow[] =>
  state.find('returns', { toWorkspaceId, state: 'pending' }).filter((promised) => promised.kind === kind);

const becomes =
  (next: ReturnRow['state']) =>
  ({ data }: { data: { sessionId: string } }, state: State) =>
    update(state, 'returns', data.sessionId, { state: next });

export const returnProjector: Projector = {
  ReturnPromised: ({ position, data: { sessionId, ...promised } }) =>
    put('returns', { ...promised, id: sessionId, position, state: 'pending' }),
  ReviewReturned: becomes('delivered'),
  SubagentReturned: becomes('delivered'),
  ReturnDropped: becomes('dropped'),
};
