import { Checkbox, Paper, Stack } from '@mantine/core';
import type { ComponentProps } from 'react';
import type { SettingsChange } from '#events';
import { ReviewerFields } from './reviewer-fields';

interface Props extends Pick<ComponentProps<typeof ReviewerFields>, 'host' | 'defaults'> {
  /** Null for a job with no final review. */
  chosen: SettingsChange | null;
  onChange: (chosen: SettingsChange | null) => void;
}

export function FinalReviewFields({ chosen, ...fields }: Props) {
  return (
    <>
      <Checkbox
        label="End with a review"
        description="The job completes only once a reviewer approves it. Findings become tasks."
        checked={chosen !== null}
        onChange={(event) => fields.onChange(event.currentTarget.checked ? {} : null)}
      />
      {chosen && (
        <Paper role="group" aria-label="Final reviewer" p="md" bg="var(--sunken)" bd="1px solid var(--line)">
          <Stack>
            <ReviewerFields {...fields} chosen={chosen} />
          </Stack>
        </Paper>
      )}
    </>
  );
}
