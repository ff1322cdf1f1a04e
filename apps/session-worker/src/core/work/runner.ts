import type { State, WorkRow } from '#domain';
import type { Outcome } from '#events';

/** Takes work to its recorded end, or stops it at the signal. It rejects only once the work's processes are gone. */
export type Run = (signal: AbortSignal) => Promise<void>;

/** How one kind of work runs on this host. When it does is up to the rules of its `WorkKind`. */
export interface Runner {
  /** Reads what the work needs from the state in which it was admitted. */
  load(state: State, work: WorkRow): Run;
  /** Saves what it can of work that a crash interrupted. Unless the outcomes end the work, its kind's `cut` follows them. */
  salvage?(work: WorkRow): Promise<Outcome[]>;
}
