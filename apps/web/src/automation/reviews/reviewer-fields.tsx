import { SimpleGrid } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { AgentSettings, SettingsChange } from '#events';
import { AgentProbe } from '../../core/agents/agent-probe';
import { SettingsFields } from '../../core/agents/settings-fields';
import { agentsQuery } from '../../core/agents/queries';
import { Loaded } from '../../engine/controls/loaded';

interface Props {
  host: string | undefined;
  /** The workspace's settings, shown wherever the owner has not chosen. */
  defaults: AgentSettings;
  chosen: SettingsChange;
  onChange: (chosen: SettingsChange) => void;
}

export function ReviewerFields({ host, defaults, chosen, onChange }: Props) {
  const value: AgentSettings = { ...defaults, permissionMode: 'readOnly', ...chosen };
  return (
    <Loaded query={useQuery(agentsQuery)}>
      {() => (
        <>
          <SimpleGrid cols={{ base: 1, xs: 2 }}>
            <SettingsFields
              host={host}
              value={value}
              onChange={(change) => onChange({ ...chosen, ...change })}
            />
          </SimpleGrid>
          <AgentProbe host={host} agentId={value.agent} />
        </>
      )}
    </Loaded>
  );
}
