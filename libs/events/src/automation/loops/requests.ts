import { z } from 'zod';
import { settingsChange } from '../../core/agents/settings.js';
import { id, name, text } from '../../engine/fields.js';
import { LIMITS } from '../../engine/limits.js';
import { nothing } from '../../engine/nothing.js';
import { jobIssue, loopLimits, pullRequestPlan, loopView } from './views.js';

export const loopStart = z.strictObject({
  goal: text.optional(),
  brainstormModel: id.optional(),
  limits: loopLimits.partial().optional(),
  /** The agent that takes the iterations while the workspace's own is at its usage limit. Null removes it. */
  fallback: z
    .union([name, settingsChange.omit({ permissionMode: true }).required({ agent: true })])
    .nullish(),
  /** The reviewer whose approval the loop needs. `{}` takes the workspace's agent. */
  finalReview: settingsChange.optional(),
  /** Blocks before the first iteration if a check cannot start, for want of a program outside the folder. */
  blockOnMissingProgram: z.boolean().optional(),
  /** Runs up to this many ready tasks at once, each in a lane. */
  parallel: z.int().min(1).max(LIMITS.lanes).optional(),
  /** The finished job lands on its base, and its workspace is archived. */
  land: z.boolean().optional(),
  /** The finished job is pushed, and a pull request is opened unless one is open. */
  pullRequest: pullRequestPlan.optional(),
  /** Those that the job resolves. One with a `taskId` is resolved once that task is done. */
  issues: z.array(jobIssue).max(LIMITS.issues).optional(),
});
export type LoopStart = z.infer<typeof loopStart>;

/** What a form will send once it has made or changed a workspace. */
export const startValidation = z.strictObject({ job: loopStart.optional(), text: text.optional() });
export type StartValidation = z.infer<typeof startValidation>;

export const loopChange = z.strictObject({ limits: loopLimits.partial() });
export type LoopChange = z.infer<typeof loopChange>;

export const loopRequests = {
  LoopRequested: loopStart.extend({ workspaceId: id }),
  LoopChangeRequested: loopChange.extend({ workspaceId: id }),
  LoopStopRequested: z.strictObject({ workspaceId: id }),
  LoopMarkedReady: z.strictObject({ workspaceId: id }),
};

export const loopResults = {
  LoopRequested: loopView,
  LoopChangeRequested: loopView,
  LoopStopRequested: loopView,
  LoopMarkedReady: nothing,
};
