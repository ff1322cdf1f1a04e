import { Select } from '@mantine/core';
import type { Choice } from '#events';

/** Inside a popover, a list in a portal would count as a click outside. */
export const IN_PLACE = { withinPortal: false, floatingStrategy: 'fixed' } as const;

interface Props {
  label: string;
  placeholder?: string;
  description?: string;
  offered: Choice[] | undefined;
  value: string | null;
  onChange: (value: string | null) => void;
}

/** A model or an effort. It is left out for an agent that offers none. */
export function ChoiceField({ label, offered = [], value, onChange, ...hints }: Props) {
  const unlisted = value !== null && !offered.some(({ id }) => id === value);
  const choices = unlisted ? [...offered, { id: value, name: value }] : offered;
  if (choices.length === 0) return null;
  return (
    <Select
      label={label}
      placeholder="The agent’s choice"
      {...hints}
      clearable
      clearButtonProps={{ 'aria-label': `Clear the ${label.toLowerCase()}` }}
      comboboxProps={IN_PLACE}
      data={choices.map(({ id, name }) => ({ value: id, label: name }))}
      value={value}
      onChange={onChange}
    />
  );
}
