import { ActionIcon, Button, Space, Text } from '@mantine/core';
import {
  IconGitBranch,
  IconHistory,
  IconLayoutSidebarRight,
  IconMessagePlus,
  IconRepeat,
} from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { Link, useNavigate, useSearch } from '@tanstack/react-router';
import { lazy, Suspense, type ReactNode } from 'react';
import type { WorkspaceView } from '#events';
import { loopQuery } from '../../automation/loops/queries';
import { useProvenWorkspace } from '../../proof/checks/use-proven-workspace';
import { useRole } from '../../engine/api/role';
import { spend } from '../../engine/controls/amounts';
import { named } from '../../engine/controls/named';
import { OpenQuestions } from '../../automation/questions/open-questions';
import { ReviewButton } from '../../automation/reviews/review-button';
import { FolderMenu } from '../../core/workspaces/folder-menu';
import { InWorkspace } from '../../core/workspaces/in-workspace';
import { SandboxMark } from '../../core/workspaces/sandbox-mark';
import { isPutAway } from '../../core/workspaces/statuses';
import { WorkspaceNotices } from '../../core/workspaces/workspace-notices';
import { LoadedPage, PageHeader } from '../page/page';
import { FIRST_TAB, MAIN_TABS, SidePanel } from './side-panel';
import classes from './workspace-pages.module.css';
import { DeliveryNotices } from '../page/delivery-notices';

const LaneNotice = lazy(async () => ({
  default: (await import('../../delivery/lanes/lane-notice')).LaneNotice,
}));
const LoopBar = lazy(async () => ({ default: (await import('../../automation/loops/loop-bar')).LoopBar }));
const RemovalStatus = lazy(async () => ({
  default: (await import('../../delivery/removal/removal-status')).RemovalStatus,
}));
const ServicesBar = lazy(async () => ({
  default: (await import('../../core/services/services-bar')).ServicesBar,
}));
const UnacceptedNotice = lazy(async () => ({
  default: (await import('../../proof/checks/unaccepted-notice')).UnacceptedNotice,
}));

interface Props {
  workspaceId: string;
  children: (workspace: WorkspaceView) => ReactNode;
}

/** What surrounds every page of a workspace: its header, its loop, its notices and its side panel. */
export function WorkspaceFrame({ workspaceId, children }: Props) {
  const { panel } = useSearch({ strict: false });
  const navigate = useNavigate();
  const showPanel = (tab?: string) => void navigate({ to: '.', search: { panel: tab }, replace: true });
  const loop = useQuery(loopQuery(workspaceId)).data;
  const role = useRole();
  const link = { params: { workspaceId }, search: { panel } };

  return (
    <LoadedPage title="Workspace" query={useProvenWorkspace(workspaceId)}>
      {(workspace) => (
        <InWorkspace id={workspaceId}>
          <PageHeader title={workspace.name}>
            {workspace.branch && (
              <Text component="span" visibleFrom="sm" className={classes.branch}>
                <IconGitBranch size={13} />
                {workspace.branch}
              </Text>
            )}
            <SandboxMark sandbox={workspace.sandbox} />
            <Space flex={1} />
            <Text
              size="xs"
              c="dimmed"
              flex="none"
              visibleFrom="sm"
              title="Tokens and cost of all its sessions"
            >
              {spend(workspace.usage) && `${spend(workspace.usage)} in all`}
            </Text>
            {role === 'owner' && loop?.phase === null && (
              <ActionIcon
                {...named('Start a job')}
                renderRoot={(props) => (
                  <Link to="/workspaces/$workspaceId/job" params={{ workspaceId }} {...props} />
                )}
              >
                <IconRepeat size={16} />
              </ActionIcon>
            )}
            {workspace.status !== 'purged' && <FolderMenu dir={workspace.dir} />}
            <ReviewButton workspace={workspace} />
            {role !== 'viewer' && (
              <ActionIcon
                {...named('New session')}
                renderRoot={(props) => <Link to="/workspaces/$workspaceId/new" {...link} {...props} />}
              >
                <IconMessagePlus size={16} />
              </ActionIcon>
            )}
            <ActionIcon
              {...named('All sessions')}
              renderRoot={(props) => <Link to="/workspaces/$workspaceId/sessions" {...link} {...props} />}
            >
              <IconHistory size={16} />
            </ActionIcon>
            {MAIN_TABS.map(({ id, label }) => (
              <Button
                key={id}
                visibleFrom="md"
                flex="none"
                color="gray"
                variant={panel === id ? 'light' : 'default'}
                aria-pressed={panel === id}
                onClick={() => showPanel(panel === id ? undefined : id)}
              >
                {label}
              </Button>
            ))}
            <ActionIcon
              {...named('Workspace panel')}
              aria-expanded={Boolean(panel)}
              variant={panel ? 'light' : 'subtle'}
              onClick={() => showPanel(panel ? undefined : FIRST_TAB)}
            >
              <IconLayoutSidebarRight size={16} />
            </ActionIcon>
          </PageHeader>
          <Suspense>
            {loop?.phase && !workspace.jobId && <LoopBar workspace={workspace} loop={loop} />}
          </Suspense>
          <Suspense>
            {workspace.services.length > 0 && !isPutAway(workspace) && (
              <ServicesBar workspaceId={workspaceId} />
            )}
          </Suspense>
          <div className={classes.columns}>
            <div className={classes.middle}>
              <div className={classes.notices}>
                <Suspense>{workspace.jobId && <LaneNotice jobId={workspace.jobId} />}</Suspense>
                <WorkspaceNotices workspace={workspace}>
                  <Suspense>
                    {isPutAway(workspace) && workspace.lastOperationId && (
                      <RemovalStatus workspaceId={workspaceId} operationId={workspace.lastOperationId} />
                    )}
                  </Suspense>
                </WorkspaceNotices>
                <Suspense>
                  {workspace.unaccepted && (
                    <UnacceptedNotice workspaceId={workspaceId} changes={workspace.unaccepted} />
                  )}
                </Suspense>
                <DeliveryNotices workspace={workspace} withLanding={!workspace.jobId} withPullRequest />
                <OpenQuestions workspaceId={workspace.jobId ?? workspaceId} />
              </div>
              {children(workspace)}
            </div>
            {panel && <SidePanel workspace={workspace} tab={panel} onTab={showPanel} />}
          </div>
        </InWorkspace>
      )}
    </LoadedPage>
  );
}
