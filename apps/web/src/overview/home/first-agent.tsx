import { SegmentedControl, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import type { AgentView } from '#events';
import { Advice } from '../../core/agents/advice';
import { List } from '../../engine/controls/list';
import classes from './first-agent.module.css';

/** The steps from no coding agent to one that can work. */
export function FirstAgent({ agents }: { agents: AgentView[] }) {
  const real = agents.filter(({ scripted, host }) => !scripted && host === agents[0]?.host);
  const [chosenId, choose] = useState<string>();
  const agent = real.find(({ id }) => id === chosenId) ?? real[0];
  if (!agent) return null;
  return (
    <List title="Set up a coding agent">
      <Stack p={12} gap="sm">
        <SegmentedControl
          aria-label="Agent to set up"
          size="xs"
          data={real.map(({ id, name }) => ({ value: id, label: name }))}
          value={agent.id}
          onChange={choose}
        />
        <ol className={classes.steps}>
          <li>
            <b>Install it.</b> <Advice text={agent.remedy ?? 'Done.'} />
          </li>
          <li>
            <b>Sign in.</b> <Advice text={agent.login ?? 'Follow the agent’s own instructions.'} />
          </li>
          <li>
            <b>Start a workspace,</b> and choose {agent.name} as its agent.
          </li>
        </ol>
        <Text size="xs" c="dimmed">
          Until then you can try Reprise with the demo agent, which follows a script.
        </Text>
      </Stack>
    </List>
  );
}
