import { workspaceView } from '../../core/workspaces/views.js';
import { deletionQuery, purge } from './requests.js';
import { deletionAnswer } from './views.js';

export const removalRoutes = {
  'POST /workspaces/:id/purge': { body: purge, answer: workspaceView },
  'POST /workspaces/:id/restore': { answer: workspaceView },
  'DELETE /workspaces/:id': { query: deletionQuery, answer: deletionAnswer },
};
