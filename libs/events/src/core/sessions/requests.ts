import { z } from 'zod';
import { id, text, title } from '../../engine/fields.js';
import { nothing } from '../../engine/nothing.js';
import { settingsChange } from '../agents/settings.js';
import { imageIds } from '../composer/views.js';
import { sessionMode } from './views.js';

export const sessionChange = z.strictObject({
  title: title.optional(),
  mode: sessionMode.optional(),
  settings: settingsChange.optional(),
});
export type SessionChange = z.infer<typeof sessionChange>;

export const newSession = sessionChange.extend({ text: text.optional(), imageIds: imageIds.optional() });
export type NewSession = z.infer<typeof newSession>;

/** Which chat gets a message that Reprise words, by default the latest. A loop that is on gets it either way. */
export const chatChoice = z.object({ chatId: id.optional() });
export type ChatChoice = z.infer<typeof chatChoice>;

export const sessionRequests = {
  SessionRequested: newSession.extend({ workspaceId: id }),
  SessionChangeRequested: sessionChange.extend({ sessionId: id }),
};

export const sessionResults = {
  SessionChangeRequested: nothing,
};
