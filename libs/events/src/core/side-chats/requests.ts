import type { z } from 'zod';
import { id } from '../../engine/fields.js';
import { newSession } from '../sessions/requests.js';

export const newSideChat = newSession.pick({ text: true });
export type NewSideChat = z.infer<typeof newSideChat>;

export const sideChatRequests = { SideChatRequested: newSideChat.extend({ sessionId: id }) };
