import { useQuery } from '@tanstack/react-query';
import { useParams } from '@tanstack/react-router';
import type { WorkspaceView } from '#events';
import { agentLabel, useAgents } from '../../core/agents/use-agents';
import { allSessionsQuery } from '../../core/sessions/queries';
import { List, Row } from '../../engine/controls/list';
import { Loaded } from '../../engine/controls/loaded';
import { SessionRow } from '../../core/sessions/session-row';
import { PageBody } from '../page/page';
import { WorkspaceFrame } from './workspace-frame';

export function SessionsPage() {
  const { workspaceId } = useParams({ from: '/shell/workspaces/$workspaceId/sessions' });
  return (
    <WorkspaceFrame workspaceId={workspaceId}>
      {(workspace) => <Sessions workspace={workspace} />}
    </WorkspaceFrame>
  );
}

function Sessions({ workspace }: { workspace: WorkspaceView }) {
  const query = useQuery(allSessionsQuery(workspace.id));
  const labels = new Map(useAgents(workspace.host).map((agent) => [agent.id, agentLabel(agent)]));
  return (
    <Loaded query={query}>
      {(sessions) => (
        <PageBody>
          <List title="Sessions">
            {sessions.length === 0 && <Row>This workspace has no session yet.</Row>}
            {sessions
              .toSorted((one, other) => other.activeAt.localeCompare(one.activeAt))
              .map((session) => (
                <SessionRow key={session.id} session={session} aside={labels.get(session.settings.agent)} />
              ))}
          </List>
        </PageBody>
      )}
    </Loaded>
  );
}
