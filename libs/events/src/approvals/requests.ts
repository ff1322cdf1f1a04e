import { z } from 'zod';
import { id } from '../fields.js';
import { approvalDecision, toolKind } from './views.js';

export const approvalAnswer = z.strictObject({ decision: approvalDecision });
export type ApprovalAnswer = z.infer<typeof approvalAnswer>;

export const approvalRequests = {
  ApprovalAnswerRequested: approvalAnswer.extend({ sessionId: id, approvalId: id }),
  GrantRevocationRequested: z.strictObject({ workspaceId: id, kind: toolKind }),
};
