import { returnKind } from '#events';
import type { SessionRow } from '../../core/sessions/projection.js';
import type { TurnRow } from '../../core/turns/projection.js';
import type { State } from '../../engine/state.js';
import type { LoopRow } from './projection.js';

interface CutIteration {
  session: SessionRow;
  reports: TurnRow[];
  /** Its conversation cannot go on, so a fresh session must get the reports. */
  isFull: boolean;
}

/** Iterations that were interrupted with a sub-agent's report in hand or in their queue. */
export function cutWithReports(state: State, { id: workspaceId }: LoopRow): CutIteration[] {
  return state.find('sessions', { workspaceId, status: 'interrupted' }).flatMap((session) => {
    const { kind, lastTurn, queue } = session;
    if (kind !== 'loop') return [];
    const reports = [...(lastTurn ? [lastTurn.id] : []), ...queue.map(({ turnId }) => turnId)]
      .map((turnId) => state.must('turns', turnId))
      .filter(({ origin }) => origin?.feature === returnKind.enum.crew);
    return reports.length > 0 ? { session, reports, isFull: session.isFull } : [];
  });
}
