import { z } from 'zod';
import { id } from '../../engine/fields.js';

export const signInBody = z.strictObject({ code: id });
export type SignInBody = z.infer<typeof signInBody>;
