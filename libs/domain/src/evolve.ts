import { PROJECTORS, REACTIONS } from './features.js';
import type { Outcome, OutcomeType } from '#events';
import type { Context } from './engine/decision.js';
import { handle, type Recorded } from './engine/projector.js';
import type { RowCache } from './engine/row-cache.js';

/** Picks out the few that handle a type, once for each type, and keeps their order. */
function byType<Handlers extends object>(all: Handlers[]): (type: OutcomeType) => Handlers[] {
  const picked: Partial<Record<OutcomeType, Handlers[]>> = {};
  return (type) => (picked[type] ??= all.filter((handlers) => type in handlers));
}

const projectorsOf = byType(PROJECTORS);
const reactionsTo = byType(REACTIONS);

/** Folds one outcome into the projections. Live code and replay both come through here. */
export function evolve(rows: RowCache, event: Recorded): void {
  for (const projector of projectorsOf(event.type)) {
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
    reactionsTo(event.type).flatMap((reaction) => apply(handle(reaction, event, rows, context), event));

  let wave = apply(outcomes);
  while (wave.length > 0) wave = rows.each(wave, reactTo).flat();
}
