import { nothing } from '../../engine/nothing.js';
import { pageOf, pageQuery } from '../../engine/pages.js';
import { parkedView } from './views.js';

export const parkingRoutes = {
  'GET /parked-requests': { query: pageQuery, answer: pageOf(parkedView) },
  'DELETE /parked-requests/:id': { answer: nothing },
};
