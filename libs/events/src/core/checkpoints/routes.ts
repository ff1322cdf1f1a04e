import { pageOf, pageQuery } from '../../engine/pages.js';
import { checkpointStorageView, checkpointView } from './views.js';

export const checkpointRoutes = {
  'GET /workspaces/:id/checkpoints': { query: pageQuery, answer: pageOf(checkpointView) },
  'GET /workspaces/:id/checkpoints/storage': { answer: checkpointStorageView },
  'POST /workspaces/:id/checkpoints/move': { answer: checkpointStorageView },
};
