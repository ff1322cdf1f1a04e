import { activityView, newsQuery, newsView } from './views.js';

export const activityRoutes = {
  'GET /activity': { answer: activityView },
  'GET /news': { query: newsQuery, answer: newsView },
};
