import { z } from 'zod';
import { time } from '../../engine/fields.js';
import { quotaWarning } from './views.js';

const ofAgentOnHost = z.object({ host: z.string(), agent: z.string() });

export const quotaOutcomes = {
  /** `isGuess` when the provider named no reset. */
  QuotaGateClosed: ofAgentOnHost.extend({ until: time, isGuess: z.boolean() }),
  /** The owner says that the limit is over. */
  QuotaWaitEnded: ofAgentOnHost,
  /** The one turn that goes first after a reset. */
  QuotaProbeStarted: ofAgentOnHost.extend({ turnId: z.string() }),
  QuotaGateOpened: ofAgentOnHost,
  QuotaWarningGiven: ofAgentOnHost.extend(quotaWarning.shape),
  QuotaWarningLifted: ofAgentOnHost,
};
