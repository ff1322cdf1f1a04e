import type { ToolHandlers } from '../../core/handlers/tool-context.js';

export const planTools: ToolHandlers<'propose_plan'> = {
  async propose_plan(proposal, context) {
    await context.send('PlanProposalRequested', { sessionId: context.sessionId, ...proposal });
    return {
      proposed: true,
      next: 'End your turn. Each stage comes as a prompt once the owner approves it.',
    };
  },
};
