import { z } from 'zod';
import { nothing } from '../../engine/nothing.js';
import { pageOf } from '../../engine/pages.js';
import { signInBody } from './sign-in.js';
import { callerView, createdToken, newToken, tokenView } from './tokens.js';

export const accessRoutes = {
  'POST /sign-in-links': { answer: z.object({ url: z.string() }) },
  'POST /sign-in': { body: signInBody, answer: z.object({ token: z.string() }) },
  'DELETE /sign-in': { answer: nothing },
  'GET /me': { answer: callerView },
  'GET /tokens': { answer: pageOf(tokenView) },
  'POST /tokens': { body: newToken, answer: createdToken },
  'DELETE /tokens/:name': { answer: nothing },
};
