import { SimpleGrid } from '@mantine/core';
import { ChoiceField } from '../../core/agents/choice-field';
import { useAgents } from '../../core/agents/use-agents';
import { FallbackFields } from '../loops/fallback-fields';
import { brainstormModelOf, type JobChoices, type JobDefaults } from './job';

interface Props {
  host: string | undefined;
  defaults: JobDefaults;
  job: JobChoices;
  onChange: (change: JobChoices) => void;
}

/** Who works on a job besides its own agent and model. */
export function JobAgentFields({ host, defaults, job, onChange }: Props) {
  const { agent } = defaults;
  const { fallback = defaults.fallback } = job;
  return (
    <SimpleGrid cols={{ base: 1, xs: 2 }}>
      <ChoiceField
        label="Brainstorm model"
        placeholder="The same model"
        description="Breaks the goal into tasks."
        offered={useAgents(host).find(({ id }) => id === agent)?.models}
        value={brainstormModelOf(defaults, job)}
        onChange={(model) => onChange({ brainstorm: { agent, model } })}
      />
      <FallbackFields
        host={host}
        ownAgent={agent}
        value={fallback}
        onChange={(chosen) => onChange({ fallback: chosen })}
      />
    </SimpleGrid>
  );
}
