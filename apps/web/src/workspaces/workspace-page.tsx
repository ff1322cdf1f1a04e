import { useQuery } from '@tanstack/react-query';
import { Navigate, useParams } from '@tanstack/react-router';
import { workspaceQuery } from '../api/queries';
import { Loading } from '../controls/loaded';
import { LoadedPage } from '../shell/page';

/** Leads to the current session by its own URL, so that the page stays put when another becomes current. */
export function WorkspacePage() {
  const { workspaceId } = useParams({ from: '/shell/workspaces/$workspaceId' });
  const query = useQuery(workspaceQuery(workspaceId));
  return (
    <LoadedPage title="Workspace" query={query}>
      {({ currentSessionId: sessionId }) => {
        if (query.isFetching) return <Loading />;
        if (sessionId) return <Navigate to="/sessions/$sessionId" params={{ sessionId }} search replace />;
        return <Navigate to="/workspaces/$workspaceId/new" params={{ workspaceId }} search replace />;
      }}
    </LoadedPage>
  );
}
