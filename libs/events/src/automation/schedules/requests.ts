import { z } from 'zod';
import { id, text } from '../../engine/fields.js';
import { LIMITS } from '../../engine/limits.js';
import { nothing } from '../../engine/nothing.js';
import { scheduleView } from './views.js';

export const newWakeup = z.strictObject({
  delaySeconds: z.number().min(60).max(LIMITS.wakeupSeconds).describe('From 60 seconds to 7 days.'),
  prompt: text.describe('The message that is sent then.'),
});
export type NewWakeup = z.infer<typeof newWakeup>;

export const newCron = z.strictObject({
  expression: id.describe('Five fields: minute, hour, day of month, month, day of week.'),
  prompt: text.describe('The message that is sent each time.'),
  timeZone: id.optional().describe('Such as "Europe/Paris". By default, that of Reprise’s machine.'),
});
export type NewCron = z.infer<typeof newCron>;

export const scheduleRequests = {
  WakeupRequested: newWakeup.extend({ workspaceId: id }),
  WakeupCancellationRequested: z.strictObject({ workspaceId: id }),
  CronRequested: newCron.extend({ workspaceId: id, timeZone: id }),
  ScheduleDeletionRequested: z.strictObject({ workspaceId: id, scheduleId: id }),
};

export const scheduleResults = {
  WakeupRequested: scheduleView,
  WakeupCancellationRequested: z.object({ cancelled: z.boolean() }),
  CronRequested: scheduleView,
  ScheduleDeletionRequested: nothing,
};
