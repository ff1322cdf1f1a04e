import { pageOf, pageQuery } from '../../engine/pages.js';
import { alertView } from './views.js';

export const alertRoutes = {
  'GET /alerts': { query: pageQuery, answer: pageOf(alertView) },
};
