import { titlesQuery, titlesView } from './views.js';

export const paletteRoutes = {
  'GET /titles': { query: titlesQuery, answer: titlesView },
};
