import { Box, Stack, Text } from '@mantine/core';
import { IconAlertTriangle, IconMessageQuestion } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { SessionSummary, WorkspaceOverview } from '#events';
import { sessionQuery, workspaceQuery } from '../api/queries';
import { ApprovalCard } from '../approvals/approval-card';
import { List, RowLink } from '../controls/list';
import { Loaded } from '../controls/loaded';
import { Blockage } from '../loops/blockage';
import { isAtGate } from '../plans/looks';
import { PlanCard } from '../plans/plan-card';
import { QuestionCard } from '../questions/question-card';
import { Interruption } from '../sessions/interruption';
import { SessionRow } from '../sessions/session-row';
import { statusLine } from '../sidebar/status-line';
import { InWorkspace } from '../workspaces/in-workspace';
import { WorkspaceNotices } from '../workspaces/workspace-notices';

const awaitsAnswer = (session: SessionSummary) => session.status === 'waiting' || isAtGate(session);
/** A loop picks up its own interrupted sessions. */
const awaitsContinue = ({ status, managed }: SessionSummary) => status === 'interrupted' && !managed;
const asks = (session: SessionSummary) => awaitsAnswer(session) || awaitsContinue(session);

export function NeedsYou({ workspaces, children }: { workspaces: WorkspaceOverview[]; children: ReactNode }) {
  const sessionsThat = (holds: (session: SessionSummary) => boolean) =>
    workspaces.flatMap(({ name, sessions }) => sessions.filter(holds).map((session) => ({ session, name })));
  const blocked = workspaces.filter(({ needs, sessions }) => needs > sessions.filter(asks).length);

  return (
    <List title="Needs you">
      {sessionsThat(awaitsAnswer).map(({ session, name }) => (
        <div key={session.id}>
          <SessionRow session={session} aside={name} />
          <Box p={12} pt={2}>
            <InWorkspace value={session.workspaceId}>
              <Decision sessionId={session.id} />
            </InWorkspace>
          </Box>
        </div>
      ))}
      {blocked.map((workspace) => (
        <BlockedWorkspace key={workspace.id} workspace={workspace} />
      ))}
      {sessionsThat(awaitsContinue).map(({ session, name }) => (
        <div key={session.id}>
          <SessionRow session={session} aside={name} />
          <Box pl={36} pr={12} pb={10}>
            <Interruption session={session} quiet />
          </Box>
        </div>
      ))}
      {children}
    </List>
  );
}

function Decision({ sessionId }: { sessionId: string }) {
  return (
    <Loaded query={useQuery(sessionQuery(sessionId))}>
      {(session) =>
        session.approval ? (
          <ApprovalCard key={session.approval.id} sessionId={sessionId} approval={session.approval} />
        ) : (
          <PlanCard session={session} />
        )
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
        <InWorkspace value={workspace.id}>
          {questions.map((question) => (
            <QuestionCard key={question.id} question={question} />
          ))}
        </InWorkspace>
      </Stack>
    </div>
  );
}
