import { changedFilesQuery, changedFilesView, changesView, patchQuery } from './views.js';

export const changeRoutes = {
  'GET /workspaces/:id/changes': { query: changedFilesQuery, answer: changedFilesView },
  'GET /workspaces/:id/changes/patch': { query: patchQuery, answer: changesView },
};
