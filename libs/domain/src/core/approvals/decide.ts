import type { Outcome } from '#events';
import { accept, refuse, type Deciders } from '../../engine/decision.js';
import { acceptWithWorkspace } from '../workspaces/decide.js';

export const approvalDeciders: Deciders = {
  ApprovalAnswerRequested(state, { sessionId, approvalId, decision }) {
    const { workspaceId, approvalIds } = state.must('sessions', sessionId);
    const approval = state.get('approvals', approvalId);
    if (approval?.sessionId !== sessionId) return refuse('approval_not_found');
    if (!approvalIds.includes(approvalId)) return refuse('approval_settled');

    const { turnId, action } = approval;
    const outcomes: Outcome[] = [
      { type: 'ApprovalAnswered', data: { workspaceId, sessionId, turnId, approvalId, decision } },
    ];
    if (decision === 'always' && !state.must('workspaces', workspaceId).grants.includes(action.kind)) {
      outcomes.push({ type: 'ToolKindGranted', data: { workspaceId, kind: action.kind } });
    }
    return accept(outcomes);
  },

  GrantRevocationRequested(state, data) {
    const isGranted = state.must('workspaces', data.workspaceId).grants.includes(data.kind);
    return acceptWithWorkspace(data.workspaceId, isGranted ? [{ type: 'GrantRevoked', data }] : []);
  },
};
