import { z } from 'zod';
import { imageIds } from '../../core/composer/views.js';
import { message } from '../../core/turns/requests.js';
import { id } from '../../engine/fields.js';
import { nothing } from '../../engine/nothing.js';

export const newMessage = message.extend({
  imageIds: imageIds.optional(),
  /** The plan's gate that the sender saw, for a typed "go". Null if it saw none: the text is then only text. */
  gate: id.nullable().optional(),
});
export type NewMessage = z.infer<typeof newMessage>;

export const stop = z.strictObject({ turnId: id.optional() });
export type Stop = z.infer<typeof stop>;

export const steeringRequests = {
  MessageSendRequested: newMessage.extend({ sessionId: id }),
  StopRequested: stop.extend({ sessionId: id }),
};

export const steeringResults = {
  MessageSendRequested: z.object({ messageId: z.string() }),
  StopRequested: nothing,
};
