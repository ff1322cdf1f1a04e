import { z } from 'zod';
import { imageIds } from '../composer/views.js';
import { id, text } from '../fields.js';

export const message = z.strictObject({ text });
export type Message = z.infer<typeof message>;

export const newMessage = message.extend({
  imageIds: imageIds.optional(),
  /** The plan's gate that the sender saw, for a typed "go". Null if it saw none: the text is then only text. */
  gate: id.nullable().optional(),
});
export type NewMessage = z.infer<typeof newMessage>;

export const stop = z.strictObject({ turnId: id.optional() });
export type Stop = z.infer<typeof stop>;

export const turnRequests = {
  MessageSendRequested: newMessage.extend({ sessionId: id }),
  MessageEditRequested: message.extend({ sessionId: id, messageId: id }),
  MessageRemovalRequested: z.strictObject({ sessionId: id, messageId: id }),
  StopRequested: stop.extend({ sessionId: id }),
};
