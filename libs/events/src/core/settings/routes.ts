import { settingsView } from './views.js';

export const settingsRoutes = {
  'GET /settings': { answer: settingsView },
};
