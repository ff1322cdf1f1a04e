import { z } from 'zod';
import { id, text, title } from '../../engine/fields.js';
import { LIMITS } from '../../engine/limits.js';
import { nothing } from '../../engine/nothing.js';

export const approvalAction = z.enum(['go', 'go all']);
export type ApprovalAction = z.infer<typeof approvalAction>;

export const foldedAction = z.string().trim().toLowerCase();

export const planAction = z.strictObject({
  action: foldedAction.pipe(z.enum([...approvalAction.options, 'cancel'])),
  gate: id.optional(),
});
export type PlanAction = z.infer<typeof planAction>;

const stage = z.strictObject({
  title: title.describe('What this stage achieves.'),
  steps: z.array(text).max(200).describe('What will be done in it, one action each.'),
});

export const planProposal = z.strictObject({
  goal: text.max(10_000).describe('What the whole plan achieves.'),
  stages: z
    .array(stage)
    .min(1)
    .max(LIMITS.stages)
    .refine(
      (stages) => JSON.stringify(stages).length <= LIMITS.text,
      `must hold at most ${LIMITS.text} characters in all`,
    ),
});
export type PlanProposal = z.infer<typeof planProposal>;

export const planRequests = {
  PlanProposalRequested: planProposal.extend({ sessionId: id }),
  PlanActionRequested: planAction.extend({ sessionId: id }),
};

export const planResults = {
  PlanProposalRequested: nothing,
  PlanActionRequested: z.object({
    duplicate: z.boolean(),
    turnId: z.string().optional().describe('For an approval: the stage’s turn.'),
  }),
};
