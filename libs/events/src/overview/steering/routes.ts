import { messageChange } from '../../core/turns/requests.js';
import { nothing } from '../../engine/nothing.js';
import { newMessage, steeringResults, stop } from './requests.js';

export const steeringRoutes = {
  'POST /sessions/:id/messages': { body: newMessage, answer: steeringResults.MessageSendRequested },
  'PATCH /sessions/:id/messages/:messageId': { body: messageChange, answer: nothing },
  'DELETE /sessions/:id/messages/:messageId': { answer: nothing },
  'POST /sessions/:id/stop': { body: stop, answer: nothing },
};
