import type { QuotaWarning } from '#events';
import { accept, type Decision } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { quotaOf, type Gate } from './projection.js';

/** An agent may say this with every answer, so only a change of a whole percent is news. */
const fingerprint = (warning: QuotaWarning | null) =>
  warning && `${Math.round(100 * (warning.utilization ?? 0))} ${warning.resetAt}`;

/** Null says that the limit is not near. */
export function noteQuotaWarning(state: State, gate: Gate, warning: QuotaWarning | null): Decision {
  if (fingerprint(quotaOf(state, gate).warning) === fingerprint(warning)) return accept([]);
  return accept([
    warning
      ? { type: 'QuotaWarningGiven', data: { ...gate, ...warning } }
      : { type: 'QuotaWarningLifted', data: gate },
  ]);
}
