import { z } from 'zod';
import { id, text } from '../fields.js';

export const message = z.strictObject({ text });
export type Message = z.infer<typeof message>;

export const stop = z.strictObject({ turnId: id.optional() });
export type Stop = z.infer<typeof stop>;

export const turnRequests = {
  MessageSendRequested: message.extend({ sessionId: id }),
  MessageEditRequested: message.extend({ sessionId: id, messageId: id }),
  MessageRemovalRequested: z.strictObject({ sessionId: id, messageId: id }),
  StopRequested: stop.extend({ sessionId: id }),
};
