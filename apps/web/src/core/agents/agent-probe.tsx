import { Button, Group, Loader, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { AgentView } from '#events';
import { useRole } from '../../engine/api/role';
import { queryClient } from '../../engine/api/query-client';
import { request } from '../../engine/api/request';
import { InlineError } from '../../engine/controls/inline-error';
import { agentsQuery } from './queries';
import { useAgents } from './use-agents';

/** An agent names its models and efforts only once started, so one that has named none is started here. */
export function AgentProbe({ host, agentId }: { host: string | undefined; agentId: string }) {
  const agent = useAgents(host).find(({ id }) => id === agentId);
  const isUnknown = agent?.available && agent.models.length + agent.efforts.length === 0;
  const isOwner = useRole() === 'owner';
  return isUnknown && isOwner ? <Probe agent={agent} /> : null;
}

async function probe({ id, host }: AgentView): Promise<AgentView> {
  const probed = await request('POST /agents/:id/probe', { id, query: { host } });
  queryClient.setQueryData(agentsQuery.queryKey, (agents) =>
    agents?.map((agent) => (agent.id === id && agent.host === host ? probed : agent)),
  );
  return probed;
}

function Probe({ agent }: { agent: AgentView }) {
  const { isFetching, error, refetch } = useQuery({
    queryKey: ['probe', agent.host, agent.id],
    queryFn: () => probe(agent),
    // Each probe starts a process, so neither a refresh nor a timer repeats it.
    staleTime: 'static',
    refetchInterval: false,
  });
  if (error && !isFetching) {
    return (
      <Group gap="xs" wrap="nowrap" justify="space-between" align="flex-start">
        <InlineError error={error} />
        <Button variant="default" size="compact-xs" flex="none" onClick={() => void refetch()}>
          Try again
        </Button>
      </Group>
    );
  }
  return (
    <Group component="output" gap={8} wrap="nowrap">
      {isFetching && <Loader size={12} color="gray" />}
      <Text component="span" size="xs" c="dimmed">
        {isFetching
          ? `Asking ${agent.name} for its models and efforts…`
          : `${agent.name} offers no choice of model or effort.`}
      </Text>
    </Group>
  );
}
