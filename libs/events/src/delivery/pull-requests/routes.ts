import { operationView } from '../git/views.js';
import { newPullRequest, pullRequestDraft } from './requests.js';
import { pullRequestView } from './views.js';

export const pullRequestRoutes = {
  'GET /workspaces/:id/pull-request/draft': { answer: pullRequestDraft },
  'POST /workspaces/:id/pull-request': { body: newPullRequest, answer: operationView },
  'GET /workspaces/:id/pull-request': { answer: pullRequestView },
};
