import { Text } from '@mantine/core';
import { IconCircleCheck, IconCircleDashed } from '@tabler/icons-react';
import type { AgentView } from '#events';
import { List, Row } from '../../engine/controls/list';
import { Sentence } from '../../engine/controls/sentence';
import { agentLabel } from './use-agents';

export function AgentList({ agents }: { agents: AgentView[] }) {
  const severalHosts = new Set(agents.map(({ host }) => host)).size > 1;
  return (
    <List title="Agents">
      {agents.length === 0 && <Row>No session-worker has reported its agents yet.</Row>}
      {agents.map((agent) => (
        <Row key={`${agent.host}/${agent.id}`}>
          {agent.available ? (
            <IconCircleCheck size={16} color="var(--success)" />
          ) : (
            <IconCircleDashed size={16} color="var(--mantine-color-dimmed)" />
          )}
          <Text size="sm" fw={500} flex={1}>
            {agentLabel(agent)}
            {severalHosts && ` on ${agent.host}`}
            {(agent.remedy ?? agent.login) && (
              <Text component="span" display="block" size="xs" lh={1.6} c="dimmed">
                <Sentence text={agent.remedy ?? agent.login ?? ''} />
              </Text>
            )}
          </Text>
          <Text size="xs" c="dimmed" flex="none">
            {agent.available ? 'Ready' : 'Not ready'}
          </Text>
        </Row>
      ))}
    </List>
  );
}
