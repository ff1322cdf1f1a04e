import { z } from 'zod';
import { id, text } from '../fields.js';
import { settingsChange } from '../sessions/settings.js';
import { loopLimits } from './views.js';

export const loopStart = z.strictObject({
  goal: text.optional(),
  brainstormModel: id.optional(),
  limits: loopLimits.partial().optional(),
  /** The reviewer whose approval the loop needs. `{}` takes the workspace's agent. */
  finalReview: settingsChange.optional(),
});
export type LoopStart = z.infer<typeof loopStart>;

export const loopRequests = {
  LoopRequested: loopStart.extend({ workspaceId: id }),
  LoopStopRequested: z.strictObject({ workspaceId: id }),
  LoopMarkedReady: z.strictObject({ workspaceId: id }),
};
