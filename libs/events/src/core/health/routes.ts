import { z } from 'zod';

export const healthRoutes = {
  'GET /health': { answer: z.object({ status: z.literal('ok'), position: z.int() }) },
};
