import { z } from 'zod';
import { imageIds } from '../composer/views.js';
import { id, text, title } from '../fields.js';
import { settingsChange } from './settings.js';
import { sessionMode } from './views.js';

export const sessionChange = z.strictObject({
  title: title.optional(),
  mode: sessionMode.optional(),
  settings: settingsChange.optional(),
});
export type SessionChange = z.infer<typeof sessionChange>;

export const newSession = sessionChange.extend({ text: text.optional(), imageIds: imageIds.optional() });
export type NewSession = z.infer<typeof newSession>;

export const sessionRequests = {
  SessionRequested: newSession.extend({ workspaceId: id }),
  SessionChangeRequested: sessionChange.extend({ sessionId: id }),
};
