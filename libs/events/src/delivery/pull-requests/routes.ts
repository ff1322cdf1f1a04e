import { z } from 'zod';
import { workspaceView } from '../../core/workspaces/views.js';
import { operationView } from '../git/views.js';
import {
  feedbackChoice,
  forgeMerge,
  issueQuery,
  issuesQuery,
  newPullRequest,
  pullRequestChange,
  pullRequestDraft,
} from './requests.js';
import {
  followedPullRequest,
  forgeQuery,
  forgeView,
  issueSummary,
  issueView,
  pullRequestView,
} from './views.js';

export const pullRequestRoutes = {
  'GET /workspaces/:id/pull-request/draft': { answer: pullRequestDraft },
  'POST /workspaces/:id/pull-request': { body: newPullRequest, answer: operationView },
  'GET /workspaces/:id/pull-request': { answer: pullRequestView },
  'PATCH /workspaces/:id/pull-request': { body: pullRequestChange, answer: workspaceView },
  'GET /workspaces/:id/pull-request/status': { answer: followedPullRequest },
  'POST /workspaces/:id/pull-request/refresh': { answer: followedPullRequest },
  'POST /workspaces/:id/pull-request/fix': { body: feedbackChoice, answer: followedPullRequest },
  'POST /workspaces/:id/pull-request/dismiss': { body: feedbackChoice, answer: followedPullRequest },
  'POST /workspaces/:id/pull-request/merge': { body: forgeMerge, answer: operationView },
  'GET /forge': { query: forgeQuery, answer: forgeView },
  'GET /forge/issues': { query: issuesQuery, answer: z.object({ items: z.array(issueSummary) }) },
  'GET /forge/issue': { query: issueQuery, answer: issueView },
};
