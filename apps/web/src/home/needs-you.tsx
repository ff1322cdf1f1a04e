import { Box, Stack, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { SessionStatus, WorkspaceOverview } from '#events';
import { sessionQuery, workspaceQuery } from '../api/queries';
import { ApprovalCard } from '../approvals/approval-card';
import { List, RowLink } from '../controls/list';
import { Loaded } from '../controls/loaded';
import { Interruption } from '../sessions/interruption';
import { SessionRow } from '../sessions/session-row';
import { InFolderOf } from '../tools/folder';
import { WorkspaceNotices } from '../workspaces/workspace-notices';

const asks = ({ status }: { status: SessionStatus }) => status === 'waiting' || status === 'interrupted';

export function NeedsYou({ workspaces }: { workspaces: WorkspaceOverview[] }) {
  const sessionsThatAre = (status: SessionStatus) =>
    workspaces.flatMap(({ name, sessions }) =>
      sessions.filter((session) => session.status === status).map((session) => ({ session, name })),
    );
  const blocked = workspaces.filter(({ status, sessions }) => status === 'failed' || !sessions.some(asks));

  return (
    <List title="Needs you">
      {sessionsThatAre('waiting').map(({ session, name }) => (
        <div key={session.id}>
          <SessionRow session={session} aside={name} />
          <Box p={12} pt={2}>
            <InFolderOf workspaceId={session.workspaceId}>
              <PendingApproval sessionId={session.id} />
            </InFolderOf>
          </Box>
        </div>
      ))}
      {blocked.map((workspace) => (
        <BlockedWorkspace key={workspace.id} workspace={workspace} />
      ))}
      {sessionsThatAre('interrupted').map(({ session, name }) => (
        <div key={session.id}>
          <SessionRow session={session} aside={name} />
          <Box pl={36} pr={12} pb={10}>
            <Interruption session={session} quiet />
          </Box>
        </div>
      ))}
    </List>
  );
}

function PendingApproval({ sessionId }: { sessionId: string }) {
  return (
    <Loaded query={useQuery(sessionQuery(sessionId))}>
      {({ approval }) =>
        approval && <ApprovalCard key={approval.id} sessionId={sessionId} approval={approval} />
      }
    </Loaded>
  );
}

function BlockedWorkspace({ workspace: { id, name } }: { workspace: WorkspaceOverview }) {
  return (
    <div>
      <RowLink to="/workspaces/$workspaceId" params={{ workspaceId: id }}>
        <IconAlertTriangle size={14} color="var(--danger)" />
        <Text size="sm" fw={500} truncate>
          {name}
        </Text>
      </RowLink>
      <Stack gap={8} p={12} pt={2}>
        <Loaded query={useQuery(workspaceQuery(id))}>
          {(workspace) => <WorkspaceNotices workspace={workspace} />}
        </Loaded>
      </Stack>
    </div>
  );
}
