import { z } from 'zod';

/** Choices that a reply ends with. Picking one only writes a message. */
export const offer = z.object({ pick: z.enum(['one', 'many']), options: z.array(z.string()) });
export type Offer = z.infer<typeof offer>;
