import { nothing } from '../../engine/nothing.js';
import { workspaceView } from '../workspaces/views.js';
import { approvalAnswer } from './requests.js';

export const approvalRoutes = {
  'POST /sessions/:id/approvals/:approvalId': { body: approvalAnswer, answer: nothing },
  'DELETE /workspaces/:id/grants/:kind': { answer: workspaceView },
};
