import { z } from 'zod';
import { ofSession } from '../../core/sessions/outcomes.js';
import { approvalAction } from './requests.js';

const ofPlan = ofSession.extend({ planId: z.string() });
/** `stage` is an index, from 0. */
const ofStage = ofPlan.extend({ stage: z.int() });

export const planOutcomes = {
  PlanProposed: ofPlan.extend({
    turnId: z.string(),
    goal: z.string(),
    stages: z.array(z.object({ title: z.string(), steps: z.array(z.string()) })),
    gate: z.string(),
  }),
  PlanGateOpened: ofStage.extend({ gate: z.string() }),
  PlanApproved: ofPlan.extend({ gate: z.string(), action: approvalAction, turnId: z.string() }),
  PlanStageStarted: ofStage.extend({ turnId: z.string() }),
  /** Its turn completed. `account` is what later stages are told of it. */
  PlanStageReported: ofStage.extend({ account: z.string() }),
  PlanStageCompleted: ofStage.extend({ checkRunId: z.string().nullable() }),
  PlanStageFailed: ofStage.extend({ failure: z.string(), checkRunId: z.string().nullable() }),
  PlanCompleted: ofPlan,
  PlanCancelled: ofPlan,
};
