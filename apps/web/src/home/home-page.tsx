import { EmptyState } from '@mantine/core';
import { IconCircleCheck } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { lazy, Suspense } from 'react';
import type { Overview, WorkspaceOverview } from '#events';
import { overviewQuery } from '../api/queries';
import { List } from '../controls/list';
import { Loaded } from '../controls/loaded';
import { isAtGate, isCheckingStage } from '../plans/looks';
import { ResumeRow } from '../resume/resume-row';
import { SessionRow } from '../sessions/session-row';
import { PageBody, PageHeader } from '../shell/page';
import { useNarrow } from '../theme/use-narrow';
import { NeedsYou } from './needs-you';
import { Welcome } from './welcome';

const ParkedRequests = lazy(async () => ({
  default: (await import('../parking/parked-requests')).ParkedRequests,
}));

const RECENT = 8;

export function HomePage() {
  return (
    <>
      <PageHeader title="Home" />
      <Loaded query={useQuery(overviewQuery)}>
        {(overview) =>
          overview.workspaces.length + overview.parkedCount === 0 ? (
            <Welcome />
          ) : (
            <Digest overview={overview} />
          )
        }
      </Loaded>
    </>
  );
}

function Digest({ overview }: { overview: Overview }) {
  const narrow = useNarrow();
  const needy = overview.workspaces.filter(({ group }) => group === 'needsYou');
  const sessions = overview.workspaces
    .flatMap((workspace) => workspace.sessions.map((session) => ({ session, workspace })))
    .toSorted((one, other) => other.session.activeAt.localeCompare(one.session.activeAt));
  const working = sessions.filter(
    ({ session }) => ['queued', 'running', 'stopping'].includes(session.status) || isCheckingStage(session),
  );
  const recent = sessions
    .filter(({ session }) => session.status === 'idle' && !isAtGate(session) && !isCheckingStage(session))
    .slice(0, RECENT);

  return (
    <PageBody>
      {narrow && <ResumeRow overview={overview} />}
      {needy.length + overview.parkedCount > 0 ? (
        <NeedsYou workspaces={needy}>
          {overview.parkedCount > 0 && (
            <Suspense>
              <ParkedRequests />
            </Suspense>
          )}
        </NeedsYou>
      ) : (
        <EmptyState
          size="sm"
          py="lg"
          icon={<IconCircleCheck />}
          title="Nothing needs you"
          description="Approvals, questions, blocked loops and interrupted sessions will appear here."
        />
      )}
      <Sessions title="At work" rows={working} />
      <Sessions title="Recent" rows={recent} />
    </PageBody>
  );
}

interface SessionsProps {
  title: string;
  rows: { session: WorkspaceOverview['sessions'][number]; workspace: WorkspaceOverview }[];
}

function Sessions({ title, rows }: SessionsProps) {
  if (rows.length === 0) return null;
  return (
    <List title={title}>
      {rows.map(({ session, workspace }) => (
        <SessionRow key={session.id} session={session} aside={workspace.name} />
      ))}
    </List>
  );
}
