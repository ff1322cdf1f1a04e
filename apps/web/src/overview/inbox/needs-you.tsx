import { ActionIcon, Box, Stack, Text } from '@mantine/core';
import { IconAlertTriangle, IconChevronDown, IconMessageQuestion } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import type { Overview, WorkspaceOverview } from '#events';
import { sessionQuery } from '../../core/sessions/queries';
import { workspaceQuery } from '../../core/workspaces/queries';
import { ApprovalCard } from '../../core/approvals/approval-card';
import { FirstFew } from '../../engine/controls/first-few';
import { List, RowLink } from '../../engine/controls/list';
import { Loaded } from '../../engine/controls/loaded';
import { QuestionCard } from '../../automation/questions/question-card';
import { Interruption } from '../../core/turns/interruption';
import { SessionRow } from '../../core/sessions/session-row';
import { InWorkspace } from '../../core/workspaces/in-workspace';
import { WorkspaceNotices } from '../../core/workspaces/workspace-notices';
import { statusLine } from './status-line';
import classes from './inbox.module.css';
import { inboxOf, type Need } from './inbox';
import { DeliveryNotices } from '../page/delivery-notices';

const PlanCard = lazy(async () => ({ default: (await import('../../automation/plans/plan-card')).PlanCard }));
const BlockedLoop = lazy(async () => ({
  default: (await import('../../automation/loops/blocked-loop')).BlockedLoop,
}));

/** A longer inbox shows only its first few unfolded, so that all of it can be taken in at a glance. */
const SHORT = 6;
const UNFOLDED_OF_MANY = 2;

export function NeedsYou({ overview, children }: { overview: Overview; children: ReactNode }) {
  const needs = inboxOf(overview);
  const isShort = needs.length <= SHORT;
  const entry = (need: Need) => (
    <Entry
      key={need.id}
      need={need}
      isFoldable={!isShort}
      isNext={isShort || needs.indexOf(need) < UNFOLDED_OF_MANY}
    />
  );
  return (
    <List title="Needs you">
      {needs.filter(({ kind }) => kind !== 'interruption').map(entry)}
      <FirstFew
        items={needs.filter(({ kind }) => kind === 'interruption')}
        few={SHORT - 1}
        nouns="interrupted sessions"
      >
        {entry}
      </FirstFew>
      {children}
    </List>
  );
}

function Entry({ need, isFoldable, isNext }: { need: Need; isFoldable: boolean; isNext: boolean }) {
  const [choice, setChoice] = useState<boolean>();
  // Once unfolded it stays so, or a newcomer would fold an answer that is half typed.
  if (isNext && choice === undefined) setChoice(true);
  const isUnfolded = !isFoldable || choice === true;
  const { workspace } = need;
  const name = need.kind === 'workspace' ? workspace.name : need.session.title;
  return (
    <div>
      <div className={classes.head}>
        {need.kind === 'workspace' ? (
          <WorkspaceRow workspace={workspace} />
        ) : (
          <SessionRow session={need.session} aside={workspace.name} />
        )}
        {isFoldable && (
          <ActionIcon
            aria-label={`Details of ${name}`}
            aria-expanded={isUnfolded}
            onClick={() => setChoice(!isUnfolded)}
          >
            <IconChevronDown size={14} />
          </ActionIcon>
        )}
      </div>
      {isUnfolded && (
        <InWorkspace id={workspace.id}>
          <Stack gap={8} p={12} pt={2} pl={need.kind === 'interruption' ? 36 : 12}>
            {need.kind === 'decision' && <Decision sessionId={need.id} />}
            {need.kind === 'workspace' && <Obstacles workspace={workspace} />}
            {need.kind === 'interruption' && <Interruption session={need.session} quiet />}
          </Stack>
        </InWorkspace>
      )}
    </div>
  );
}

function Decision({ sessionId }: { sessionId: string }) {
  return (
    <Loaded query={useQuery(sessionQuery(sessionId))}>
      {(session) =>
        session.approval ? (
          <ApprovalCard key={session.approval.id} sessionId={sessionId} approval={session.approval} />
        ) : (
          <Suspense>
            <PlanCard session={session} />
          </Suspense>
        )
      }
    </Loaded>
  );
}

function WorkspaceRow({ workspace }: { workspace: WorkspaceOverview }) {
  const { id, name, status, fault, loop, questions, landing } = workspace;
  const isStuck =
    status === 'failed' ||
    status === 'unavailable' ||
    fault !== null ||
    loop?.state === 'blocked' ||
    landing?.needsOwner ||
    workspace.pullRequestNeedsOwner ||
    loop?.reason === 'landing';
  const asks = questions.length > 0;
  return (
    <RowLink to="/workspaces/$workspaceId" params={{ workspaceId: id }}>
      {asks && !isStuck ? (
        <IconMessageQuestion size={14} color="var(--warning)" />
      ) : (
        <IconAlertTriangle size={14} color="var(--danger)" />
      )}
      <Text size="sm" fw={500} truncate>
        {name}
      </Text>
      <Text size="xs" c="dimmed" ml="auto" flex="none">
        {isStuck || asks ? statusLine(workspace) : 'Processes still running'}
      </Text>
    </RowLink>
  );
}

function Obstacles({
  workspace: { id, loop, questions, pullRequestNeedsOwner },
}: {
  workspace: WorkspaceOverview;
}) {
  return (
    <>
      <Loaded query={useQuery(workspaceQuery(id))}>
        {(view) => (
          <>
            <WorkspaceNotices workspace={view} />
            <DeliveryNotices
              workspace={view}
              withLanding={view.landing?.needsOwner === true && !loop?.enabled}
              withPullRequest={pullRequestNeedsOwner}
            />
          </>
        )}
      </Loaded>
      {loop?.reason === 'landing' && <Text size="sm">{loop.detail}</Text>}
      {loop?.state === 'blocked' && (
        <Box pl={24}>
          <Suspense>
            <BlockedLoop key={loop.reason} workspaceId={id} loop={loop} />
          </Suspense>
        </Box>
      )}
      {questions.map((question) => (
        <QuestionCard key={question.id} question={question} />
      ))}
    </>
  );
}
