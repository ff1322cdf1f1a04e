import { z } from 'zod';
import { id, name } from '../../engine/fields.js';
import { nothing } from '../../engine/nothing.js';

export const quotaRequests = {
  /** With no host, on every host. */
  QuotaOpeningRequested: z.strictObject({ agent: id, host: name.optional() }),
};

export const quotaResults = {
  QuotaOpeningRequested: nothing,
};
