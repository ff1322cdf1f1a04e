import type { ApprovalDecision, ToolAction } from '#events';
import { put, update, type Projector } from '../state/projector.js';

export interface ApprovalRow {
  id: string;
  position: number;
  sessionId: string;
  turnId: string;
  action: ToolAction;
  decision: ApprovalDecision | null;
}

export const approvalProjector: Projector = {
  ApprovalAsked: ({ position, data: { approvalId, sessionId, turnId, action } }) =>
    put('approvals', { id: approvalId, position, sessionId, turnId, action, decision: null }),
  ApprovalAnswered: ({ data }, state) =>
    update(state, 'approvals', data.approvalId, { decision: data.decision }),
};
