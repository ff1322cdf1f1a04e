import {
  STAGE_WORDS,
  type FeedbackView,
  type FollowedPullRequest,
  type Outcome,
  type WorkspaceView,
} from '#events';
import type { News } from './news.js';

export function describePullRequestStep({ type, data }: Outcome): News | undefined {
  if (type === 'PullRequestOpened') return [`Opened ${data.url}`];
  if (type === 'BranchPushed')
    return [`Pushed ${data.commit?.slice(0, 7) ?? 'the branch'} to ${data.remote}`];
  if (type === 'BranchUpdated' && data.remote && data.commits > 0)
    return [`Pulled what others pushed to ${data.remote}`];
  if (type === 'PullRequestCheckFailed')
    return [`CI failed on ${data.head.slice(0, 7)}: ${data.name}`, ...(data.link ? [data.link] : [])];
  if (type === 'PullRequestCommented' && !data.isOwn)
    return [`${data.author} commented${data.path ? ` on ${data.path}` : ''}`];
  return type === 'PullRequestChanged' && data.state !== data.was
    ? [`The pull request is ${data.state}`]
    : undefined;
}

export const describeLink = ({ pullRequest, stage, actsOnPullRequest }: WorkspaceView): string[] =>
  pullRequest
    ? [
        `${pullRequest.url}${stage ? ` (${STAGE_WORDS[stage]})` : ''}`,
        actsOnPullRequest
          ? 'Reprise works on its feedback by itself.'
          : 'Its feedback waits for you: see `reprise pr`.',
      ]
    : [];

const STATUSES: Record<FeedbackView['status'], string> = {
  open: 'waits for you',
  waiting: 'about to go to the agent',
  working: 'with the agent',
  answering: 'pushed, with a reply to send',
};

export const describeChecks = ({ checks }: FollowedPullRequest): string[] =>
  checks.map(({ name, status, url }) => `${status}: ${name}${status === 'failed' && url ? `  ${url}` : ''}`);

export const describeFeedback = ({
  number,
  title,
  status,
  detail,
  url,
  comments,
}: FeedbackView): string[] => [
  `${number}. ${title} (${STATUSES[status]})`,
  ...[detail, url].flatMap((line) => (line ? `   ${line}` : [])),
  ...comments.flatMap(({ author, text }) => `${author}: ${text}`.split('\n').map((line) => `   | ${line}`)),
];
