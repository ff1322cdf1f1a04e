import type { ToolHandlers } from '../../core/handlers/tool-context.js';

export const questionTools: ToolHandlers<'ask_owner'> = {
  async ask_owner(question, context) {
    await context.send('QuestionRequested', { sessionId: context.sessionId, ...question });
    return { asked: true, next: 'End your turn. The answer comes in a later prompt.' };
  },
};
