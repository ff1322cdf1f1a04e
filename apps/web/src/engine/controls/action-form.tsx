import { Stack, type StackProps } from '@mantine/core';
import type { Action } from '../api/use-action';
import { Writes } from './writes';

/** A form that performs its action on Enter or a submit button, one at a time. */
export function ActionForm({ action, ...stack }: StackProps & { action: Action }) {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (!action.isPending) action.mutate();
      }}
    >
      <Writes>
        <Stack {...stack} />
      </Writes>
    </form>
  );
}
