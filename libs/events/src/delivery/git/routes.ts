import { chatChoice } from '../../core/sessions/requests.js';
import { messageRecipient } from '../../core/sessions/views.js';
import { localMerge, newCommit } from './requests.js';
import { acceptedHooks, gitStatusView, operationView } from './views.js';

export const gitRoutes = {
  'GET /workspaces/:id/git': { answer: gitStatusView },
  'POST /workspaces/:id/git/commit': { body: newCommit, answer: operationView },
  'POST /workspaces/:id/git/push': { answer: operationView },
  'POST /workspaces/:id/git/pull': { answer: operationView },
  'POST /workspaces/:id/git/update': { answer: operationView },
  'POST /workspaces/:id/git/merge': { body: localMerge, answer: operationView },
  'POST /workspaces/:id/git/accept-hooks': { answer: acceptedHooks },
  'POST /workspaces/:id/git/hand-over': { body: chatChoice, answer: messageRecipient },
  'GET /workspaces/:id/operations/:operationId': { answer: operationView },
};
