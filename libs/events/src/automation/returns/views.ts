import { z } from 'zod';

/** It is also the `feature` in the origin of the turn that carries the report. */
export const returnKind = z.enum(['review', 'crew']);
export type ReturnKind = z.infer<typeof returnKind>;

/** A session's promise to report to another, once. */
export const returnView = z.object({
  toSessionId: z.string(),
  state: z.enum(['pending', 'delivered', 'dropped']),
});
export type ReturnView = z.infer<typeof returnView>;
