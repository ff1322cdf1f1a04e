import { z } from 'zod';
import { id, text, title } from '../../engine/fields.js';

export const delegation = z.strictObject({
  title: title.describe('A short name for the piece of work.'),
  prompt: text.describe('The whole assignment. The sub-agent sees nothing of your conversation.'),
});

export const crewRequests = { DelegationRequested: delegation.extend({ sessionId: id }) };

export const crewResults = {
  DelegationRequested: z.object({ sessionId: z.string(), branch: z.string() }),
};
