import { overview } from './views.js';

export const inboxRoutes = {
  'GET /overview': { answer: overview },
};
