import { z } from 'zod';
import { id, text } from '../fields.js';
import { loopLimits } from './views.js';

export const loopStart = z.strictObject({
  goal: text.optional(),
  brainstormModel: id.optional(),
  limits: loopLimits.partial().optional(),
});
export type LoopStart = z.infer<typeof loopStart>;

export const loopRequests = {
  LoopRequested: loopStart.extend({ workspaceId: id }),
  LoopStopRequested: z.strictObject({ workspaceId: id }),
  LoopMarkedReady: z.strictObject({ workspaceId: id }),
};
