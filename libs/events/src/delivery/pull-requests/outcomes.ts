import { pullRequestLink } from '../../core/workspaces/pull-request-link.js';
import { ofOperation } from '../git/outcomes.js';

export const pullRequestOutcomes = { PullRequestOpened: ofOperation.extend(pullRequestLink.shape) };
