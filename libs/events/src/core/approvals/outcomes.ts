import { z } from 'zod';
import { toolAction, toolKind } from '../agents/tools.js';
import { ofTurn } from '../turns/outcomes.js';
import { ofWorkspace } from '../workspaces/outcomes.js';
import { approvalDecision } from './views.js';

export const approvalOutcomes = {
  ApprovalAsked: ofTurn.extend({ approvalId: z.string(), action: toolAction }),
  ApprovalAnswered: ofTurn.extend({ approvalId: z.string(), decision: approvalDecision }),
  /** The agent no longer wants an answer. */
  ApprovalWithdrawn: ofTurn.extend({ approvalId: z.string() }),
  ToolKindGranted: ofWorkspace.extend({ kind: toolKind }),
  GrantRevoked: ofWorkspace.extend({ kind: toolKind }),
};
