import { PROJECTORS, REACTIONS } from '../features.js';
import type { Outcome } from '#events';
import type { Context } from './decision.js';
import { handle, type Recorded } from './projector.js';
import type { RowCache } from './row-cache.js';

/** Folds one outcome into the projections. Live code and replay both come through here. */
export function evolve(rows: RowCache, event: Recorded): void {
  for (const projector of PROJECTORS) {
    for (const change of handle(projector, event, rows)) rows.change(change);
  }
}

/** Records outcomes, then whatever the reactions make of them, until nothing more follows. */
export function unfold(
  rows: RowCache,
  outcomes: Outcome[],
  context: Context,
  record: (outcome: Outcome, cause?: Recorded) => Recorded,
): void {
  const apply = (next: Outcome[], cause?: Recorded) =>
    rows.each(next, (outcome) => {
      const event = record(outcome, cause);
      evolve(rows, event);
      return event;
    });
  const reactTo = (event: Recorded) =>
    REACTIONS.flatMap((reaction) => apply(handle(reaction, event, rows, context), event));

  let wave = apply(outcomes);
  while (wave.length > 0) wave = rows.each(wave, reactTo).flat();
}
