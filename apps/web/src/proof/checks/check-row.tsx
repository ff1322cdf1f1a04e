import { ActionIcon, Anchor, Checkbox, Stack, Text, TextInput } from '@mantine/core';
import { IconAdjustmentsHorizontal, IconX } from '@tabler/icons-react';
import { useState } from 'react';
import { suggestReport, type Check } from '#events';
import classes from './checks.module.css';
import { defaultName, withCommand } from './safeguards';

const CODE = { spellCheck: false, autoCapitalize: 'none' };
const LEGIBLE = { fz: 11 };

interface Props {
  number: number;
  /** Its place in the request, which leaves blank rows out. */
  path: string;
  check: Check;
  suggested: Check[];
  onChange: (check: Check) => void;
  onRemove: () => void;
}

export function CheckRow({ number, path, check, suggested, onChange, onRemove }: Props) {
  const [isOpen, setOpen] = useState(false);
  const options = [
    check.report && `Test report: ${check.report}`,
    check.holdout && `Held-out folder: ${check.holdout}`,
    check.exclusive && 'Runs alone',
  ].filter(Boolean);
  const edit = (change: Partial<Check>) => onChange({ ...check, ...change });
  const suggestion = check.report?.trim() ? undefined : suggestReport(check.command);

  return (
    <div className={classes.check}>
      <TextInput
        aria-label={`Command of check ${number}`}
        data-field={`${path}.command`}
        placeholder="A command, such as npm test"
        {...CODE}
        className={classes.command}
        value={check.command}
        onChange={(event) => onChange(withCommand(check, event.currentTarget.value, suggested))}
      />
      <ActionIcon aria-label={`Remove check ${number}`} onClick={onRemove}>
        <IconX size={14} />
      </ActionIcon>
      <TextInput
        aria-label={`Name of check ${number}`}
        data-field={`${path}.name`}
        placeholder="Name (optional)"
        size="xs"
        value={check.name}
        onChange={(event) => edit({ name: event.currentTarget.value })}
      />
      <TextInput
        aria-label={`Time-out of check ${number}, in seconds`}
        data-field={`${path}.timeoutSeconds`}
        placeholder="Time-out (s)"
        size="xs"
        type="number"
        step="any"
        value={check.timeoutSeconds ?? ''}
        onChange={({ currentTarget: { value } }) =>
          edit({ timeoutSeconds: value === '' ? undefined : Number(value) })
        }
      />
      <ActionIcon
        aria-label={`Report and held-out folder of check ${number}`}
        title="Report and held-out folder"
        aria-expanded={isOpen}
        variant={isOpen ? 'light' : 'subtle'}
        onClick={() => setOpen(!isOpen)}
      >
        <IconAdjustmentsHorizontal size={14} />
      </ActionIcon>
      {!isOpen && options.length > 0 && (
        <Text size="xs" c="dimmed" className={classes.below}>
          {options.join(' · ')}
        </Text>
      )}
      {suggestion && (
        <Text size="xs" c="dimmed" className={classes.below}>
          <Anchor
            component="button"
            type="button"
            inherit
            title={suggestion.command}
            onClick={() => {
              // The longer command would make a poor name.
              const name = check.name || (check.holdout ? '' : defaultName(check, number));
              edit({ ...suggestion, name });
            }}
          >
            Add a test report
          </Anchor>
          , so that Reprise can follow each test.
        </Text>
      )}
      {(suggestion ?? check).command.includes('jest-junit') && (
        <Text size="xs" c="dimmed" className={classes.below}>
          For a report, Jest needs the jest-junit package installed.
        </Text>
      )}
      {isOpen && (
        <Stack gap={8} className={`${classes.below} ${classes.options}`}>
          <TextInput
            label="Test report"
            data-field={`${path}.report`}
            aria-label={`Test report of check ${number}`}
            description="The JUnit XML that the command writes, as a path or a glob."
            descriptionProps={LEGIBLE}
            placeholder="None"
            size="xs"
            {...CODE}
            value={check.report ?? ''}
            onChange={(event) => edit({ report: event.currentTarget.value })}
          />
          <TextInput
            label="Held-out folder"
            data-field={`${path}.holdout`}
            aria-label={`Held-out folder of check ${number}`}
            description="An absolute path outside the repository. The check then runs only on the clean copy, with this folder copied on top."
            descriptionProps={LEGIBLE}
            placeholder="None"
            size="xs"
            {...CODE}
            value={check.holdout ?? ''}
            onChange={(event) => edit({ holdout: event.currentTarget.value })}
          />
          <Checkbox
            label="Run alone"
            aria-label={`Run check ${number} alone`}
            description="No other check of this repository runs meanwhile. For tests with a fixed port."
            size="xs"
            checked={check.exclusive ?? false}
            onChange={(event) => edit({ exclusive: event.currentTarget.checked || undefined })}
          />
        </Stack>
      )}
    </div>
  );
}
