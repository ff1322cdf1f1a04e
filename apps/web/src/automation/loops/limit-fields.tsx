import { SimpleGrid, TextInput } from '@mantine/core';
import type { LoopLimits, LoopView } from '#events';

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

type Faults = Partial<Record<keyof LoopLimits, string>>;

/** The limits that lie below what the loop has spent, each with its error. */
export function limitsBelowSpend(
  limits: LoopLimits,
  { iteration, spend }: Pick<LoopView, 'iteration' | 'spend'>,
): Faults {
  const spent = {
    maxIterations: iteration,
    maxHours: spend.agentSeconds / 3600,
    maxCostUsd: spend.costUsd,
    maxTokens: spend.tokens,
  };
  // Sums of cents drift. What is shown is rounded up, so that typing it is enough.
  const faults = FIELDS.filter(({ key }) => (limits[key] ?? Infinity) < spent[key] - 1e-9).map(({ key }) => [
    key,
    `Below the ${(Math.ceil(spent[key] * 100 - 1e-7) / 100).toLocaleString('en')} already spent.`,
  ]);
  return Object.fromEntries(faults);
}

interface Props {
  limits: LoopLimits;
  typed: TypedLimits;
  faults?: Faults;
  onChange: (typed: TypedLimits) => void;
}

export function LimitFields({ limits, typed, faults, onChange }: Props) {
  return (
    <SimpleGrid cols={{ base: 2, xs: 4 }} spacing="xs">
      {FIELDS.map(({ key, ...field }) => (
        <TextInput
          key={key}
          data-field={key}
          {...field}
          type="number"
          size="xs"
          withAsterisk={false}
          placeholder={field.required ? undefined : 'No limit'}
          error={faults?.[key]}
          value={typed[key] ?? limits[key] ?? ''}
          onChange={(event) => onChange({ ...typed, [key]: event.currentTarget.value })}
        />
      ))}
    </SimpleGrid>
  );
}
