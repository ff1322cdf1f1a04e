import { lazy, Suspense } from 'react';
import type { WorkspaceView } from '#events';

const LandingNotice = lazy(async () => ({
  default: (await import('../../delivery/landing/landing-notice')).LandingNotice,
}));
const PullRequest = lazy(async () => ({
  default: (await import('../../delivery/pull-requests/pull-request')).PullRequest,
}));

interface Props {
  workspace: WorkspaceView;
  withLanding: boolean;
  withPullRequest: boolean;
}

export const DeliveryNotices = ({ workspace, withLanding, withPullRequest }: Props) => (
  <Suspense>
    {withLanding && workspace.landing && <LandingNotice workspace={workspace} landing={workspace.landing} />}
    {withPullRequest && workspace.pullRequest && <PullRequest workspace={workspace} />}
  </Suspense>
);
