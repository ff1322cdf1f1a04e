import { Select } from '@mantine/core';
import type { AgentSettings, PermissionMode, SettingsChange } from '#events';
import { Sentence } from '../../engine/controls/sentence';
import { ChoiceField, IN_PLACE } from './choice-field';
import { PERMISSION_MODES } from './permission-modes';
import { agentLabel, useAgents } from './use-agents';

interface Props {
  host: string | undefined;
  value: AgentSettings;
  /** False where the form asks for them itself. */
  withPermissions?: boolean;
  onChange: (change: SettingsChange) => void;
}

export function SettingsFields({ host, value, withPermissions = true, onChange }: Props) {
  const agents = useAgents(host);
  const agent = agents.find(({ id }) => id === value.agent);
  // They go together, so that a draft never pairs one agent's model with an agent chosen in another tab.
  const trio = { agent: value.agent, model: value.model, effort: value.effort };
  return (
    <>
      <Select
        label="Agent"
        comboboxProps={IN_PLACE}
        data={agents.map((one) => ({
          value: one.id,
          label: `${agentLabel(one)}${one.available ? '' : ' (not ready)'}`,
        }))}
        value={value.agent}
        placeholder={value.agent}
        description={agent?.scripted && 'Plays a script. No model is behind it.'}
        error={agent && !agent.available && <Sentence text={agent.remedy ?? 'This agent cannot start.'} />}
        onChange={(id) => id && onChange({ agent: id, model: null, effort: null })}
      />
      {withPermissions && (
        <Select<PermissionMode>
          label="Permissions"
          comboboxProps={IN_PLACE}
          data={Object.entries(PERMISSION_MODES).map(([mode, { label }]) => ({
            value: mode as PermissionMode,
            label,
          }))}
          value={value.permissionMode}
          description={PERMISSION_MODES[value.permissionMode].meaning}
          onChange={(permissionMode) => permissionMode && onChange({ permissionMode })}
        />
      )}
      <ChoiceField
        label="Model"
        offered={agent?.models}
        value={value.model}
        onChange={(model) => onChange({ ...trio, model })}
      />
      <ChoiceField
        label="Effort"
        offered={agent?.efforts}
        value={value.effort}
        onChange={(effort) => onChange({ ...trio, effort })}
      />
    </>
  );
}
