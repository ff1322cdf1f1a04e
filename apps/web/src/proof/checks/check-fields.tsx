import { Button, Input, Stack, Switch } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import type { Check } from '#events';
import { PathsInput } from '../../core/workspaces/paths-input';
import { CheckRow } from './check-row';
import { filledChecks, type Safeguards } from './safeguards';

const BLANK: Check = { name: '', command: '' };

interface Props {
  value: Safeguards;
  /** The checks that the folder suggested, if the form began with them. */
  suggested?: Check[];
  onChange: (change: Partial<Safeguards>) => void;
}

export function CheckFields({ value, suggested = [], onChange }: Props) {
  const { checks, protectedPaths, allowAdditions, cleanCheck } = value;
  const rows = checks.length > 0 ? checks : [BLANK];
  return (
    <>
      <Input.Wrapper
        label="Checks"
        labelElement="div"
        description="Reprise runs these itself when a task is said to be done."
      >
        <Stack gap="md">
          {rows.map((check, index) => (
            <CheckRow
              key={index}
              number={index + 1}
              path={
                filledChecks([check]).length > 0
                  ? `checks.${filledChecks(rows.slice(0, index)).length}`
                  : 'blank'
              }
              check={check}
              suggested={suggested}
              onChange={(changed) => onChange({ checks: rows.with(index, changed) })}
              onRemove={() => onChange({ checks: rows.toSpliced(index, 1) })}
            />
          ))}
        </Stack>
        <Button
          variant="subtle"
          size="compact-xs"
          my={6}
          leftSection={<IconPlus size={12} />}
          onClick={() => onChange({ checks: [...rows, BLANK] })}
        >
          Add a check
        </Button>
      </Input.Wrapper>
      <Switch
        label="Check on a clean copy"
        description="At the job’s end, the checks run again on a fresh copy of what would be committed."
        checked={cleanCheck}
        onChange={(event) => onChange({ cleanCheck: event.currentTarget.checked })}
      />
      <PathsInput
        label="Protected paths"
        data-field="protectedPaths"
        description="Such as test, package.json. A claim fails if the loop has changed one."
        value={protectedPaths}
        onChange={(paths) => onChange({ protectedPaths: paths })}
      />
      <Switch
        label="Allow new files under protected paths"
        description="Such as new tests. The checks must also pass without them."
        checked={allowAdditions}
        onChange={(event) => onChange({ allowAdditions: event.currentTarget.checked })}
      />
    </>
  );
}
