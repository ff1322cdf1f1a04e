import { useQuery } from '@tanstack/react-query';
import { useParams } from '@tanstack/react-router';
import type { WorkspaceOverview } from '#events';
import { overviewQuery } from '../../core/live/overview-query';
import { sessionQuery } from '../../core/sessions/queries';

/** The workspace that the page shows, unless that is archived. */
export function useOpenWorkspace(): WorkspaceOverview | undefined {
  const { workspaceId, sessionId = '' } = useParams({ strict: false });
  // The session's page reads it anyway.
  const session = useQuery({ ...sessionQuery(sessionId), enabled: false }).data;
  return useQuery(overviewQuery).data?.workspaces.find(
    ({ id, sessions }) =>
      id === (workspaceId ?? session?.workspaceId) || sessions.some((one) => one.id === sessionId),
  );
}
