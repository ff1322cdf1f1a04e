import { z } from 'zod';
import { id, text } from '../../engine/fields.js';
import { nothing } from '../../engine/nothing.js';

export const message = z.strictObject({ text });
export type Message = z.infer<typeof message>;

export const turnRequests = {
  MessageEditRequested: message.extend({ sessionId: id, messageId: id }),
  MessageRemovalRequested: z.strictObject({ sessionId: id, messageId: id }),
};

export const turnResults = {
  MessageEditRequested: nothing,
  MessageRemovalRequested: nothing,
};
