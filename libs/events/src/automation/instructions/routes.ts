import { pageOf, pageQuery } from '../../engine/pages.js';
import { instructionChange, newInstruction } from './requests.js';
import { instructionView } from './views.js';

export const instructionRoutes = {
  'GET /workspaces/:id/auto-loop/messages': { query: pageQuery, answer: pageOf(instructionView) },
  'POST /workspaces/:id/auto-loop/messages': { body: newInstruction, answer: instructionView },
  'PATCH /workspaces/:id/auto-loop/messages/:messageId': { body: instructionChange, answer: instructionView },
};
