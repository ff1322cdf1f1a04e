import { z } from 'zod';
import { parkedView } from './views.js';

export const parkingOutcomes = {
  RequestParked: parkedView
    .omit({ id: true, parkedAt: true })
    .extend({ parkedId: z.string(), workspaceId: z.string().optional() }),
  ParkedRequestDismissed: z.object({ parkedId: z.string() }),
};
