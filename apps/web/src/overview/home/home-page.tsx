import { EmptyState } from '@mantine/core';
import { IconCircleCheck } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { lazy, Suspense } from 'react';
import type { Overview, SessionSummary } from '#events';
import { agentsQuery } from '../../core/agents/queries';
import { isRealAndReady } from '../../core/agents/use-agents';
import { overviewQuery } from '../../core/live/overview-query';
import { List } from '../../engine/controls/list';
import { Loaded } from '../../engine/controls/loaded';
import { isCheckingStage } from '../../core/sessions/statuses';
import { ResumeRow } from '../../automation/resume/resume-row';
import { SessionRow } from '../../core/sessions/session-row';
import { useNarrow } from '../../engine/theme/use-narrow';
import { useFreshActivity } from '../activity/queries';
import { PageBody, PageHeader } from '../page/page';
import { NeedsYou } from '../inbox/needs-you';

const ParkedRequests = lazy(async () => ({
  default: (await import('../../core/parking/parked-requests')).ParkedRequests,
}));

const News = lazy(async () => ({ default: (await import('../activity/news')).News }));
const Chart = lazy(async () => ({ default: (await import('../activity/chart')).Chart }));
const Welcome = lazy(async () => ({ default: (await import('./welcome')).Welcome }));
const FirstAgent = lazy(async () => ({ default: (await import('./first-agent')).FirstAgent }));
const FinishedWork = lazy(async () => ({ default: (await import('./finished-work')).FinishedWork }));

const isAtWork = (session: SessionSummary) =>
  ['queued', 'running', 'stopping'].includes(session.status) || isCheckingStage(session);

export function HomePage() {
  return (
    <>
      <PageHeader title="Home" />
      <Loaded query={useQuery(overviewQuery)}>
        {(overview) =>
          overview.workspaces.length + overview.parkedCount === 0 ? (
            <Suspense>
              <Welcome />
            </Suspense>
          ) : (
            <Digest overview={overview} />
          )
        }
      </Loaded>
    </>
  );
}

function Digest({ overview }: { overview: Overview }) {
  useFreshActivity(overview.position);
  const narrow = useNarrow();
  const working = overview.workspaces
    .filter(({ status }) => status !== 'failed' && status !== 'unavailable')
    .flatMap(({ name, sessions }) =>
      sessions
        .filter(isAtWork)
        .map((session) => <SessionRow key={session.id} session={session} aside={name} />),
    );
  const agents = useQuery(agentsQuery).data;
  const finished = overview.workspaces.filter(({ stage, needs }) => stage && needs === 0);

  return (
    <PageBody>
      {narrow && <ResumeRow overview={overview} />}
      {overview.needsYouCount > 0 ? (
        <NeedsYou overview={overview}>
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
      <Suspense>{finished.length > 0 && <FinishedWork workspaces={finished} />}</Suspense>
      <Suspense>
        <News />
        <Chart />
      </Suspense>
      {working.length > 0 && <List title="At work">{working}</List>}
      <Suspense>{agents && !agents.some(isRealAndReady) && <FirstAgent agents={agents} />}</Suspense>
    </PageBody>
  );
}
