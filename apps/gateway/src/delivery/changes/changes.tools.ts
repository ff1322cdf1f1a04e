import { queries } from '#bus';
import type { ToolHandlers } from '../../core/handlers/tool-context.js';

export const changeTools: ToolHandlers<'get_changes'> = {
  async get_changes(part, { workspaceId, host, reads }) {
    const { summary, patch, nextOffset } = await reads.askHost(queries.changes(host), {
      workspaceId,
      ...part,
    });
    return { summary, patch, next_offset: nextOffset };
  },
};
