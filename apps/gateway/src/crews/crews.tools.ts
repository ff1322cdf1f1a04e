import { z } from 'zod';
import type { ToolHandlers } from '../mcp/tool-context.js';

const delegated = z.object({ sessionId: z.string(), branch: z.string() });

export const crewTools: ToolHandlers<'delegate'> = {
  async delegate(work, context) {
    const { sessionId, branch } = delegated.parse(
      await context.send('DelegationRequested', { sessionId: context.sessionId, ...work }),
    );
    return {
      session_id: sessionId,
      branch,
      next: 'Its report comes as a later prompt. Do not wait or poll: go on, or end your turn.',
    };
  },
};
