import { nothing } from '../../engine/nothing.js';
import { pageOf } from '../../engine/pages.js';
import { agentView, hostQuery } from './views.js';

export const hostRoutes = {
  'GET /agents': { answer: pageOf(agentView) },
  'POST /agents/:id/probe': { query: hostQuery, answer: agentView },
  'DELETE /agents/:id/quota': { query: hostQuery, answer: nothing },
};
