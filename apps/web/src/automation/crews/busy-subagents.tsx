import { useQuery } from '@tanstack/react-query';
import { Fragment } from 'react';
import type { SessionSummary } from '#events';
import { overviewQuery } from '../../core/live/overview-query';
import { SessionLink } from '../../core/sessions/session-link';

/** Links to the sub-agents that are not idle, of whichever roots are meant. */
export function BusySubagents({ of: isMeant }: { of: (root: SessionSummary) => boolean }) {
  const sessions = useQuery(overviewQuery).data?.workspaces.flatMap((workspace) => workspace.sessions) ?? [];
  const rootIds = new Set<string | null>(sessions.filter(isMeant).map(({ id }) => id));
  return sessions
    .filter(({ rootSessionId, status }) => rootIds.has(rootSessionId) && status !== 'idle')
    .map(({ id, title }, index) => (
      <Fragment key={id}>
        {index > 0 && ', '}
        <SessionLink sessionId={id}>{title}</SessionLink>
      </Fragment>
    ));
}
