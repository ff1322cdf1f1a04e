import { useQuery } from '@tanstack/react-query';
import { useParams, useSearch } from '@tanstack/react-router';
import { sessionQuery } from '../../core/sessions/queries';
import { Conversation } from '../conversation/conversation';
import { OpenInGrid } from '../grid/open-in-grid';
import { LoadedPage } from '../page/page';
import { WorkspaceFrame } from './workspace-frame';

export function SessionPage() {
  const { sessionId } = useParams({ from: '/shell/sessions/$sessionId' });
  const { message, match } = useSearch({ from: '/shell/sessions/$sessionId' });
  const found = message === undefined ? undefined : { position: message, match };
  return (
    <LoadedPage title="Session" query={useQuery(sessionQuery(sessionId))}>
      {({ workspaceId }) => (
        <WorkspaceFrame workspaceId={workspaceId}>
          {() => (
            <Conversation
              sessionId={sessionId}
              found={found}
              controls={<OpenInGrid sessionId={sessionId} />}
            />
          )}
        </WorkspaceFrame>
      )}
    </LoadedPage>
  );
}
