import { pageOf, pageQuery } from '../../engine/pages.js';
import { checkpointView } from './views.js';

export const checkpointRoutes = {
  'GET /workspaces/:id/checkpoints': { query: pageQuery, answer: pageOf(checkpointView) },
};
