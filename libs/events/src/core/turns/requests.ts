import { z } from 'zod';
import { id, text } from '../../engine/fields.js';
import { nothing } from '../../engine/nothing.js';

export const message = z.strictObject({ text });
export type Message = z.infer<typeof message>;

/** With `editing` the message waits in the queue, until a change without it. */
export const messageChange = z.strictObject({ text: text.optional(), editing: z.boolean().optional() });
export type MessageChange = z.infer<typeof messageChange>;

export const turnRequests = {
  MessageEditRequested: messageChange.extend({ sessionId: id, messageId: id }),
  MessageRemovalRequested: z.strictObject({ sessionId: id, messageId: id }),
};

export const turnResults = {
  MessageEditRequested: nothing,
  MessageRemovalRequested: nothing,
};
