import { pageOf } from '../../engine/pages.js';
import { searchHit, searchQuery } from './views.js';

export const searchRoutes = {
  'GET /search': { query: searchQuery, answer: pageOf(searchHit) },
};
