import { z } from 'zod';
import { id, name } from '../fields.js';

export const quotaRequests = {
  /** With no host, on every host. */
  QuotaOpeningRequested: z.strictObject({ agent: id, host: name.optional() }),
};
