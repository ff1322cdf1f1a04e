import { nothing } from '../../engine/nothing.js';
import { loopChange, loopStart, startValidation } from './requests.js';
import { loopView } from './views.js';

export const loopRoutes = {
  'GET /workspaces/:id/auto-loop': { answer: loopView },
  'POST /workspaces/:id/auto-loop': { body: loopStart, answer: loopView },
  'PATCH /workspaces/:id/auto-loop': { body: loopChange, answer: loopView },
  'DELETE /workspaces/:id/auto-loop': { answer: loopView },
  'POST /start-validation': { body: startValidation, answer: nothing },
};
