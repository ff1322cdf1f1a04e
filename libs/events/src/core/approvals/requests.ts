import { z } from 'zod';
import { id } from '../../engine/fields.js';
import { nothing } from '../../engine/nothing.js';
import { toolKind } from '../agents/tools.js';
import { workspaceView } from '../workspaces/views.js';
import { approvalDecision } from './views.js';

export const approvalAnswer = z.strictObject({ decision: approvalDecision });
export type ApprovalAnswer = z.infer<typeof approvalAnswer>;

export const approvalRequests = {
  ApprovalAnswerRequested: approvalAnswer.extend({ sessionId: id, approvalId: id }),
  GrantRevocationRequested: z.strictObject({ workspaceId: id, kind: toolKind }),
};

export const approvalResults = {
  ApprovalAnswerRequested: nothing,
  GrantRevocationRequested: workspaceView,
};
