import type { ToolHandlers } from '../../core/handlers/tool-context.js';

export const loopTools: ToolHandlers<'mark_auto_loop_ready'> = {
  async mark_auto_loop_ready(_, context) {
    await context.send('LoopMarkedReady', { workspaceId: context.workspaceId });
    return { ready: true };
  },
};
