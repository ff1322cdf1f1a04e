import { z } from 'zod';

/** The answer of a request or a route that has nothing to tell. */
export const nothing = z.object({});
