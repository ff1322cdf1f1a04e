import type { Outcome } from '#events';
import type { Acceptance } from './decision.js';
import { RowCache, RowsNeeded } from './row-cache.js';

/** What a rule answered, or what it threw. */
export type Attempt<Result> = { ok: true; result: Result } | { ok: false; error: Error };

/** Catches a rule's own fault, but not its request for rows. */
export function attempt<Result>(rule: () => Result): Attempt<Result> {
  try {
    return { ok: true, result: rule() };
  } catch (error) {
    if (error instanceof RowsNeeded) throw error;
    return { ok: false, error: error instanceof Error ? error : new Error(String(error)) };
  }
}

interface Draft {
  events: unknown[];
  addOutcomes(outcomes: Outcome[]): void;
}

/** Adds a decision to a draft. Answers with the errors for which its steps recorded a fault. */
export function enact(rows: RowCache, { outcomes, steps }: Acceptance, draft: Draft): Error[] {
  draft.addOutcomes(outcomes);
  const faults = rows.each(steps, (step) => {
    const before = draft.events.length;
    const taken = attempt(() => rows.atomically(() => draft.addOutcomes(step.decide(rows))));
    if (taken.ok) return [];
    draft.events.length = before;
    draft.addOutcomes(step.onFault(rows, taken.error.message));
    return draft.events.length > before ? [taken.error] : [];
  });
  return faults.flat();
}
