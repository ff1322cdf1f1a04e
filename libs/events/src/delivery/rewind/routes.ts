import { operationView } from '../git/views.js';
import { rewind, rewindUndo } from './requests.js';

export const rewindRoutes = {
  'POST /workspaces/:id/rewind': { body: rewind, answer: operationView },
  'POST /workspaces/:id/rewind/undo': { body: rewindUndo, answer: operationView },
};
