import { reviewResults } from './requests.js';

export const reviewRoutes = {
  'POST /sessions/:id/findings-as-tasks': { answer: reviewResults.FindingsAsTasksRequested },
};
