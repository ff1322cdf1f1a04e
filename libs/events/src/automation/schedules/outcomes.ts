import { z } from 'zod';
import { ofWorkspace } from '../../core/workspaces/outcomes.js';
import { time } from '../../engine/fields.js';
import { scheduleView } from './views.js';

const ofSchedule = ofWorkspace.extend({ scheduleId: z.string() });

export const scheduleOutcomes = {
  ScheduleSet: ofSchedule.extend({
    ...scheduleView.pick({ prompt: true, cron: true, setBySessionId: true }).shape,
    dueAt: time,
  }),
  /** `deliveryId` is the id of the turn, or the instruction, that carries its prompt. */
  ScheduleFired: ofSchedule.extend({ deliveryId: z.string() }),
  ScheduleRearmed: ofSchedule.extend({ dueAt: time }),
  ScheduleEnded: ofSchedule.extend({ reason: z.enum(['done', 'cancelled', 'replaced']) }),
};
