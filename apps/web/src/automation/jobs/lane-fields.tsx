import { NativeSelect, SimpleGrid, Switch } from '@mantine/core';
import { LIMITS } from '#events';
import type { JobChoices, JobDefaults } from './job';

const CHOICES = [
  { value: '', label: 'One after another' },
  ...Array.from({ length: LIMITS.lanes }, (_, at) => ({
    value: String(at + 1),
    label: `In ${at === 0 ? 'one lane' : `up to ${at + 1} lanes`}`,
  })),
];

interface Props extends Pick<JobDefaults, 'parallel' | 'land' | 'pullRequest'> {
  onChange: (change: JobChoices) => void;
}

export function LaneFields({ parallel, land, pullRequest, onChange }: Props) {
  return (
    <SimpleGrid cols={{ base: 1, xs: 2 }}>
      <NativeSelect
        label="Work on tasks"
        description="Each lane is a worktree with an agent of its own."
        data={CHOICES}
        value={parallel ?? ''}
        onChange={(event) => onChange({ parallel: Number(event.currentTarget.value) || null })}
      />
      <Switch
        mt={{ xs: 26 }}
        label="Land when done"
        description="It merges into its base, and is archived."
        checked={land}
        onChange={(event) => onChange({ land: event.currentTarget.checked, pullRequest: null })}
      />
      <Switch
        label="Open a pull request when done"
        description="It is pushed, and archived once it is merged."
        checked={pullRequest !== null}
        onChange={(event) => onChange({ land: false, pullRequest: event.currentTarget.checked ? {} : null })}
      />
      {pullRequest && (
        <Switch
          label="Work on feedback automatically"
          description="Failed checks, review comments and conflicts."
          checked={pullRequest.act ?? false}
          onChange={(event) =>
            onChange({ pullRequest: { ...pullRequest, act: event.currentTarget.checked } })
          }
        />
      )}
    </SimpleGrid>
  );
}
