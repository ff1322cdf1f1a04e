import { ofOperation } from '../git/outcomes.js';
import { pullRequestLink } from './views.js';

export const pullRequestOutcomes = { PullRequestOpened: ofOperation.extend(pullRequestLink.shape) };
