import { checkRunView } from './views.js';

export const checkRoutes = {
  'GET /workspaces/:id/check-runs/:checkRunId': { answer: checkRunView },
};
