import type { Outcome } from '#events';
import type { SessionRow } from '../../core/sessions/projection.js';
import { continuation } from '../../core/turns/continuation.js';
import type { Context } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { reportToRoot } from '../crews/report.js';
import { cutWithReports } from '../loop-state/cut-reports.js';
import { isManaged } from '../loop-state/managed.js';
import type { LoopRow } from '../loop-state/projection.js';
import { consequenceOf, isRetryDue, retryTime } from '../loop-state/retry.js';
import { liveSubagentsIn } from '../returns/subagents.js';
import { blocked } from './block.js';

export const subagentsOfLoop = (state: State, { id }: LoopRow): SessionRow[] =>
  liveSubagentsIn(state, id).filter((subagent) => isManaged(state, subagent));

/** The sessions, besides its own turn, that the loop must see to their end. */
export const sideWorkOf = (state: State, loop: LoopRow): SessionRow[] => [
  ...subagentsOfLoop(state, loop),
  ...cutWithReports(state, loop).flatMap(({ session, isFull }) => (isFull ? [] : session)),
];

function tend(
  state: State,
  loop: LoopRow,
  session: SessionRow,
  delaysSeconds: number[],
  context: Context,
): Outcome[] {
  if (session.status !== 'interrupted' || !session.lastTurn) return [];
  const { setback, block } = consequenceOf(session.lastTurn.ending);
  // Once the owner has resumed the loop, what failed before is tried again at once.
  const isForgiven = loop.resumedAt !== null && loop.resumedAt >= session.activeAt;
  // A turn that is queued during a usage limit waits for the reset.
  const failure = isForgiven || setback?.kind === 'quota' ? undefined : (setback ?? block);
  const retryAt = !failure
    ? context.now
    : setback && retryTime(session.setbacks, delaysSeconds, session.activeAt);
  if (retryAt !== undefined)
    return isRetryDue(retryAt, delaysSeconds[session.setbacks - 1], context.now)
      ? [continuation(state, session, context.newId(), false)]
      : [];
  const detail = failure?.detail ?? '';
  return session.rootSessionId === null
    ? [blocked(loop.id, block?.reason ?? 'retries_exhausted', detail)]
    : reportToRoot(state, session, 'failed', detail, context);
}

/** Continues what was interrupted, under the loop's retry rules. */
export const tendSideWork = (
  state: State,
  loop: LoopRow,
  delaysSeconds: number[],
  context: Context,
): Outcome[] =>
  sideWorkOf(state, loop).flatMap((session) => tend(state, loop, session, delaysSeconds, context));
