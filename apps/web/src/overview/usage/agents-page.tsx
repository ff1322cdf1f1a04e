import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { AgentView, Overview } from '#events';
import { agentsQuery } from '../../core/agents/queries';
import { overviewQuery } from '../../core/live/overview-query';
import { List, Row } from '../../engine/controls/list';
import { Loaded } from '../../engine/controls/loaded';
import { AgentCard } from '../../core/agents/agent-card';
import { PageBody, PageHeader } from '../page/page';
import { UsageTable } from './usage-table';

export function AgentsPage() {
  const agents = useQuery(agentsQuery);
  return (
    <>
      <PageHeader title="Agents" />
      <Loaded query={useQuery(overviewQuery)}>
        {({ hosts, workspaces }) => (
          <PageBody>
            <Loaded query={agents}>{(found) => <Hosts hosts={hosts} agents={found} />}</Loaded>
            <UsageTable workspaces={workspaces} />
          </PageBody>
        )}
      </Loaded>
    </>
  );
}

function Hosts({ hosts, agents }: { hosts: Overview['hosts']; agents: AgentView[] }) {
  if (agents.length === 0) {
    return (
      <List title="Agents">
        <Row>
          <Text size="sm" c="dimmed">
            No session-worker has reported its agents yet.
          </Text>
        </Row>
      </List>
    );
  }
  return hosts.map(({ id, online }) => (
    <List key={id} title={`On the host ${id}${online ? '' : ', which is offline'}`}>
      {agents
        .filter(({ host }) => host === id)
        .toSorted((one, other) => Number(other.available) - Number(one.available))
        .map((agent) => (
          <AgentCard key={agent.id} agent={agent} online={online} />
        ))}
    </List>
  ));
}
