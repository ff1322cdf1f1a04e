import { ActionIcon, Button, Input, Stack, TagsInput, TextInput } from '@mantine/core';
import { IconPlus, IconX } from '@tabler/icons-react';
import { LIMITS, type Check, type Recipe } from '#events';
import classes from './checks.module.css';

export type Safeguards = Pick<Recipe, 'checks' | 'protectedPaths'>;

const BLANK: Check = { name: '', command: '' };

/** The rows that have a command, which also names one that was given no name. */
export const filledChecks = (checks: Check[]): Check[] =>
  checks
    .filter(({ command }) => command.trim())
    .map((check) => ({ ...check, name: check.name.trim() || check.command.slice(0, LIMITS.title) }));

interface Props {
  value: Safeguards;
  onChange: (change: Partial<Safeguards>) => void;
}

export function CheckFields({ value: { checks, protectedPaths }, onChange }: Props) {
  const rows = checks.length > 0 ? checks : [BLANK];
  return (
    <>
      <Input.Wrapper
        label="Checks"
        labelElement="div"
        description="Reprise runs these itself when a task is said to be done."
      >
        <Stack gap="xs">
          {rows.map((check, index) => (
            <CheckRow
              key={index}
              number={index + 1}
              check={check}
              onChange={(change) => onChange({ checks: rows.with(index, { ...check, ...change }) })}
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
      <TagsInput
        label="Protected paths"
        description="Such as test or package.json. A claim fails if the loop has changed one."
        placeholder="Add a path"
        splitChars={[]}
        value={protectedPaths}
        onChange={(paths) => onChange({ protectedPaths: paths })}
      />
    </>
  );
}

interface RowProps {
  number: number;
  check: Check;
  onChange: (change: Partial<Check>) => void;
  onRemove: () => void;
}

function CheckRow({ number, check, onChange, onRemove }: RowProps) {
  return (
    <div className={classes.check}>
      <TextInput
        aria-label={`Command of check ${number}`}
        placeholder="A command, such as npm test"
        spellCheck={false}
        autoCapitalize="none"
        className={classes.command}
        value={check.command}
        onChange={(event) => onChange({ command: event.currentTarget.value })}
      />
      <ActionIcon aria-label={`Remove check ${number}`} onClick={onRemove}>
        <IconX size={14} />
      </ActionIcon>
      <TextInput
        aria-label={`Name of check ${number}`}
        placeholder="Name (optional)"
        size="xs"
        value={check.name}
        onChange={(event) => onChange({ name: event.currentTarget.value })}
      />
      <TextInput
        aria-label={`Time-out of check ${number}, in seconds`}
        placeholder="Time-out (s)"
        size="xs"
        type="number"
        step="any"
        value={check.timeoutSeconds ?? ''}
        onChange={({ currentTarget: { value } }) =>
          onChange({ timeoutSeconds: value === '' ? undefined : Number(value) })
        }
      />
    </div>
  );
}
