import { z } from 'zod';
import { time } from '../../engine/fields.js';
import { quotaWarning } from './views.js';

const ofGate = z.object({ host: z.string(), agent: z.string() });

export const quotaOutcomes = {
  /** `isGuess` when the provider named no reset. */
  QuotaGateClosed: ofGate.extend({ until: time, isGuess: z.boolean() }),
  /** The owner says that the limit is over. */
  QuotaWaitEnded: ofGate,
  /** The one turn that goes first after a reset. */
  QuotaProbeStarted: ofGate.extend({ turnId: z.string() }),
  QuotaGateOpened: ofGate,
  QuotaWarningGiven: ofGate.extend(quotaWarning.shape),
  QuotaWarningLifted: ofGate,
};
