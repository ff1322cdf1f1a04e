import { z } from 'zod';

export const engineOutcomes = {
  RequestRejected: z.object({
    requestId: z.string(),
    requestType: z.string().nullable(),
    code: z.string(),
    detail: z.string(),
  }),
};
