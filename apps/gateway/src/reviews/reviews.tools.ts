import { queries } from '#bus';
import type { ToolHandlers } from '../mcp/tool-context.js';

export const reviewTools: ToolHandlers<'get_changes' | 'submit_review'> = {
  async get_changes(part, { workspaceId, host, reads }) {
    const { summary, patch, nextOffset } = await reads.fromHost(queries.changes(host), {
      workspaceId,
      ...part,
    });
    return { summary, patch, next_offset: nextOffset };
  },

  async submit_review(verdict, context) {
    await context.send('VerdictSubmissionRequested', { sessionId: context.sessionId, ...verdict });
    return { submitted: true, next: 'End with your report as your last message.' };
  },
};
