import { nothing } from '../../engine/nothing.js';
import { pageOf, pageQuery } from '../../engine/pages.js';
import { newCron, newWakeup } from './requests.js';
import { scheduleView } from './views.js';

export const scheduleRoutes = {
  'GET /workspaces/:id/schedules': { query: pageQuery, answer: pageOf(scheduleView) },
  'POST /workspaces/:id/wakeup': { body: newWakeup, answer: scheduleView },
  'POST /workspaces/:id/crons': { body: newCron, answer: scheduleView },
  'DELETE /workspaces/:id/schedules/:scheduleId': { answer: nothing },
};
