import type { ApprovalDecision, ToolAction } from '#events';
import { put, update, type Projector } from '../../engine/projector.js';

interface ApprovalRow {
  id: string;
  position: number;
  workspaceId: string;
  sessionId: string;
  turnId: string;
  action: ToolAction;
  decision: ApprovalDecision | null;
}

declare module '../../engine/tables.js' {
  interface Rows {
    approvals: ApprovalRow;
  }
}

export const approvalProjector: Projector = {
  ApprovalAsked: ({ position, data: { approvalId, ...asked } }) =>
    put('approvals', { ...asked, id: approvalId, position, decision: null }),
  ApprovalAnswered: ({ data }, state) =>
    update(state, 'approvals', data.approvalId, { decision: data.decision }),
};
