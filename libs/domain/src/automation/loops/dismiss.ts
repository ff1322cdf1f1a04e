import type { Outcome } from '#events';
import type { SessionRow } from '../../core/sessions/projection.js';
import { turnIds } from '../../core/turns/projection.js';
import type { State } from '../../engine/state.js';
import { cutWithReports } from '../loop-state/cut-reports.js';
import { loopServedBy } from '../loop-state/managed.js';
import type { LoopRow } from '../loop-state/projection.js';

/** What waits only for the end of the interruption, such as a report, would otherwise start now. */
const dismiss = (state: State, { id, workspaceId, queue }: SessionRow): Outcome[] => [
  ...queue
    .filter(({ starts }) => starts === 'unlessInterrupted')
    .map(({ turnId }): Outcome => ({ type: 'TurnWithdrawn', data: turnIds(state.must('turns', turnId)) })),
  { type: 'InterruptionDismissed', data: { workspaceId, sessionId: id } },
];

/** Later iterations took over from those that were interrupted, so they must not turn up for resuming. */
export const dismissCutIterations = (state: State, workspaceId: string): Outcome[] =>
  state
    .find('sessions', { workspaceId, status: 'interrupted' })
    .filter(
      (session) => session.kind === 'loop' || (session.kind === 'review' && loopServedBy(state, session)),
    )
    .flatMap((session) => dismiss(state, session));

/** A turn on a task is shown the reports that full sessions left unread. One that completed has dealt with them. */
export const dismissReadReports = (state: State, loop: LoopRow): Outcome[] =>
  loop.turn?.taskId
    ? cutWithReports(state, loop).flatMap(({ session, isFull }) => (isFull ? dismiss(state, session) : []))
    : [];
