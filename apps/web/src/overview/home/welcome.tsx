import { Button, Stack, Text, Title } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { AgentList } from '../../core/agents/agent-list';
import { agentsQuery } from '../../core/agents/queries';
import { isRealAndReady } from '../../core/agents/use-agents';
import { useRole } from '../../engine/api/role';
import { Loaded } from '../../engine/controls/loaded';
import { PageBody } from '../page/page';
import { FirstAgent } from './first-agent';

export function Welcome() {
  const isOwner = useRole() === 'owner';
  return (
    <PageBody width={500}>
      <Stack align="center" gap="sm" ta="center" mt="8vh">
        <img src="/logo.svg" alt="" width={44} height={44} />
        <Title order={2} fz="xl">
          Give an agent a job
        </Title>
        <Text c="dimmed">
          A workspace is one job in one folder. Its sessions survive a crash or a restart, and one click
          resumes them all.
        </Text>
        {isOwner && (
          <Button component={Link} to="/new" size="sm" mt={4} leftSection={<IconPlus size={16} />}>
            Start a workspace
          </Button>
        )}
      </Stack>
      <Loaded query={useQuery(agentsQuery)}>
        {(agents) => (
          <>
            {!agents.some(isRealAndReady) && <FirstAgent agents={agents} />}
            <AgentList agents={agents} />
          </>
        )}
      </Loaded>
    </PageBody>
  );
}
