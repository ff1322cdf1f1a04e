import { historyQuery, historyView } from './views.js';

export const historyRoutes = {
  'GET /workspaces/:id/history': { query: historyQuery, answer: historyView },
};
