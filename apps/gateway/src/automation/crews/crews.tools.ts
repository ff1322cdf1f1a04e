import type { ToolHandlers } from '../../core/handlers/tool-context.js';

export const crewTools: ToolHandlers<'delegate'> = {
  async delegate(work, context) {
    const { sessionId, branch } = await context.send('DelegationRequested', {
      sessionId: context.sessionId,
      ...work,
    });
    return {
      session_id: sessionId,
      branch,
      next: 'Its report comes as a later prompt. Do not wait or poll: go on, or end your turn.',
    };
  },
};
