import { Select } from '@mantine/core';
import type { AgentChoice } from '#events';
import { ChoiceField } from '../../core/agents/choice-field';
import { agentLabel, useAgents } from '../../core/agents/use-agents';

interface Props {
  host: string | undefined;
  /** A limit stops the whole agent, so it cannot stand in for itself. */
  ownAgent: string;
  value: AgentChoice | null;
  onChange: (fallback: AgentChoice | null) => void;
}

export function FallbackFields({ host, ownAgent, value, onChange }: Props) {
  const agents = useAgents(host);
  const chosen = agents.find(({ id }) => id === value?.agent);
  const choices = agents.filter((agent) => agent === chosen || (agent.available && agent.id !== ownAgent));
  return (
    <>
      <Select
        label="Fallback agent"
        placeholder="None: wait for the reset"
        description="Stands in while the agent is at its usage limit."
        nothingFoundMessage="No other agent is ready."
        clearable
        clearButtonProps={{ 'aria-label': 'Clear the fallback agent' }}
        data={choices.map((agent) => ({ value: agent.id, label: agentLabel(agent) }))}
        value={value?.agent ?? null}
        error={value?.agent === ownAgent && 'Choose another agent than the job’s own.'}
        onChange={(agent) => onChange(agent === null ? null : { agent, model: null, effort: null })}
      />
      {value && (
        <>
          <ChoiceField
            label="Fallback model"
            offered={chosen?.models}
            value={value.model}
            onChange={(model) => onChange({ ...value, model })}
          />
          <ChoiceField
            label="Fallback effort"
            offered={chosen?.efforts}
            value={value.effort}
            onChange={(effort) => onChange({ ...value, effort })}
          />
        </>
      )}
    </>
  );
}
