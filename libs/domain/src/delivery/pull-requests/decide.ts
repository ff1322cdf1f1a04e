import { queueOperation } from '../git/queue.js';
import type { Deciders } from '../../engine/decision.js';

export const pullRequestDeciders: Deciders = {
  PullRequestRequested: (state, { workspaceId, draft = false, ...text }, context) =>
    queueOperation(state, workspaceId, { kind: 'pullRequest', draft, ...text }, context),
};
