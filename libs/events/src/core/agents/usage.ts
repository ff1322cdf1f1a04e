import { z } from 'zod';

export const usage = z.object({ tokens: z.number(), costUsd: z.number() });
export type Usage = z.infer<typeof usage>;

/** An agent's running total of cost: where it stood when its process began, and where it stands. */
export const costMeter = z.object({ from: z.number(), at: z.number() });
export type CostMeter = z.infer<typeof costMeter>;
