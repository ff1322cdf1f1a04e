import { z } from 'zod';
import { toolAction } from '../agents/tools.js';

export const approvalDecision = z.enum(['allow', 'always', 'deny']);
export type ApprovalDecision = z.infer<typeof approvalDecision>;

export const approvalView = toolAction.extend({ id: z.string() });
export type ApprovalView = z.infer<typeof approvalView>;
