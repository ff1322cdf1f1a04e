import { Box, Stack, Text } from '@mantine/core';
import { IconAlertTriangle, IconMessageQuestion } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { SessionStatus, SessionSummary, WorkspaceOverview } from '#events';
import { sessionQuery, workspaceQuery } from '../api/queries';
import { ApprovalCard } from '../approvals/approval-card';
import { List, RowLink } from '../controls/list';
import { Loaded } from '../controls/loaded';
import { Blockage } from '../loops/blockage';
import { QuestionCard } from '../questions/question-card';
import { Interruption } from '../sessions/interruption';
import { SessionRow } from '../sessions/session-row';
import { statusLine } from '../sidebar/status-line';
import { InFolderOf } from '../tools/folder';
import { WorkspaceNotices } from '../workspaces/workspace-notices';

/** A loop picks up its own interrupted sessions. */
const asks = ({ status, managed }: SessionSummary) =>
  status === 'waiting' || (status === 'interrupted' && !managed);

export function NeedsYou({ workspaces }: { workspaces: WorkspaceOverview[] }) {
  const sessionsThatAre = (status: SessionStatus) =>
    workspaces.flatMap(({ name, sessions }) =>
      sessions
        .filter((session) => asks(session) && session.status === status)
        .map((session) => ({ session, name })),
    );
  const blocked = workspaces.filter(({ needs, sessions }) => needs > sessions.filter(asks).length);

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

function BlockedWorkspace({ workspace }: { workspace: WorkspaceOverview }) {
  const { id, name, loop, questions, needs } = workspace;
  const onlyAsks = needs === questions.length;
  return (
    <div>
      <RowLink to="/workspaces/$workspaceId" params={{ workspaceId: id }}>
        {onlyAsks ? (
          <IconMessageQuestion size={14} color="var(--warning)" />
        ) : (
          <IconAlertTriangle size={14} color="var(--danger)" />
        )}
        <Text size="sm" fw={500} truncate>
          {name}
        </Text>
        <Text size="xs" c="dimmed" ml="auto" flex="none">
          {statusLine(workspace)}
        </Text>
      </RowLink>
      <Stack gap={8} p={12} pt={2}>
        <Loaded query={useQuery(workspaceQuery(id))}>
          {(view) => <WorkspaceNotices workspace={view} />}
        </Loaded>
        {loop?.state === 'blocked' && (
          <Box pl={24}>
            <Blockage key={loop.reason} workspaceId={id} loop={loop} />
          </Box>
        )}
        {questions.map((question) => (
          <QuestionCard key={question.id} question={question} />
        ))}
      </Stack>
    </div>
  );
}
