import { z } from 'zod';
import { agentChoice, agentSettings } from '../../core/agents/settings.js';
import { ofTurn } from '../../core/turns/outcomes.js';
import { ofWorkspace } from '../../core/workspaces/outcomes.js';
import { time } from '../../engine/fields.js';
import {
  blockReason,
  jobIssue,
  pullRequestPlan,
  loopLimits,
  loopPurpose,
  loopSummary,
  stopReason,
} from './views.js';

/** A failure that may pass by itself. */
const setback = z.object({ kind: z.enum(['retry', 'quota']), detail: z.string() });
export type Setback = z.infer<typeof setback>;

export const loopOutcomes = {
  LoopEnabled: ofWorkspace.extend({
    goal: z.string().nullable(),
    brainstormModel: z.string().nullable(),
    fallback: agentChoice.nullable(),
    finalReview: agentSettings.nullable(),
    limits: loopLimits,
    /** It takes up the job of the loop that was stopped. Otherwise a new job begins. */
    continues: z.boolean().optional(),
    /** That job has its tasks already, so the goal is not groomed again. */
    groomed: z.boolean().optional(),
    blockOnMissingProgram: z.boolean().optional(),
    parallel: z.int().optional(),
    land: z.boolean().optional(),
    pullRequest: pullRequestPlan.optional(),
    issues: z.array(jobIssue).optional(),
    /** It works on a pull request's feedback. What the job has spent so far counts toward its limits. */
    followsUp: z.boolean().optional(),
  }),
  LoopLimitsChosen: ofWorkspace.extend({ limits: loopLimits }),
  LoopFallbackChosen: ofWorkspace.extend({ fallback: agentChoice.nullable() }),
  LoopResumed: ofWorkspace,
  GroomingFinished: ofWorkspace,
  LoopTurnQueued: ofTurn.extend({ purpose: loopPurpose, taskId: z.string().nullable(), iteration: z.int() }),
  /** A turn that is `lost` does not count, and its iteration is run again. */
  LoopTurnEnded: ofTurn.extend({ lost: z.boolean(), setback: setback.nullable() }),
  LoopRetryScheduled: ofWorkspace.extend({ retryAt: time }),
  LoopBlocked: ofWorkspace.extend({ reason: blockReason, detail: z.string() }),
  LoopStopped: ofWorkspace.extend({ reason: stopReason }),
  LoopCompleted: ofWorkspace.extend({ summary: loopSummary }),
};
