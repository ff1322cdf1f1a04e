import { z } from 'zod';
import { ofTurn } from '../turns/outcomes.js';
import { streamedRole, toolCall } from './views.js';

const ofMessage = ofTurn.extend({ messageId: z.string() });

/** Sockets get these only for the sessions that they show. */
export const transcriptOutcomes = {
  TextStreamed: ofMessage.extend({ role: streamedRole, offset: z.int(), text: z.string() }),
  ToolCallReported: ofMessage.extend({ tool: toolCall }),
  NoticeGiven: ofMessage.extend({ text: z.string() }),
};
