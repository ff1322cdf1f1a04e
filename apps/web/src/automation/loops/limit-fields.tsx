import { SimpleGrid, TextInput } from '@mantine/core';
import type { LoopLimits } from '#events';

/** The fields that the owner touched, as typed. */
export type TypedLimits = Partial<Record<keyof LoopLimits, string>>;

const FIELDS = [
  { key: 'maxIterations', label: 'Iterations', required: true, step: 1 },
  { key: 'maxHours', label: 'Agent hours', required: true, step: 'any' },
  { key: 'maxCostUsd', label: 'Cost (USD)', required: false, step: 'any' },
  { key: 'maxTokens', label: 'Tokens', required: false, step: 1 },
] as const;

export const chosenLimits = (limits: LoopLimits, typed: TypedLimits): LoopLimits => ({
  ...limits,
  ...Object.fromEntries(Object.entries(typed).map(([key, text]) => [key, text === '' ? null : Number(text)])),
});

interface Props {
  limits: LoopLimits;
  typed: TypedLimits;
  onChange: (typed: TypedLimits) => void;
}

export function LimitFields({ limits, typed, onChange }: Props) {
  return (
    <SimpleGrid cols={{ base: 2, xs: 4 }} spacing="xs">
      {FIELDS.map(({ key, ...field }) => (
        <TextInput
          key={key}
          {...field}
          type="number"
          size="xs"
          withAsterisk={false}
          placeholder={field.required ? undefined : 'No limit'}
          value={typed[key] ?? limits[key] ?? ''}
          onChange={(event) => onChange({ ...typed, [key]: event.currentTarget.value })}
        />
      ))}
    </SimpleGrid>
  );
}
