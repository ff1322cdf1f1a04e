import { Switch, type SwitchProps } from '@mantine/core';
import type { SessionMode } from '#events';

interface Props extends Omit<SwitchProps, 'onChange'> {
  mode: SessionMode | undefined;
  onChange: (mode: SessionMode) => void;
}

export function PlanFirst({ mode, onChange, ...look }: Props) {
  return (
    <Switch
      label="Plan first"
      size="xs"
      flex="none"
      withThumbIndicator={false}
      checked={mode === 'orchestrator'}
      onChange={(event) => onChange(event.currentTarget.checked ? 'orchestrator' : 'chat')}
      {...look}
    />
  );
}
