import { planAction, planResults } from './requests.js';

export const planRoutes = {
  'POST /sessions/:id/plan-action': { body: planAction, answer: planResults.PlanActionRequested },
};
