import { Stack, type StackProps } from '@mantine/core';
import { useState } from 'react';
import { problemOf } from '../api/request';
import type { Action } from '../api/use-action';
import { FieldErrorAt, inputFor } from './field-errors';
import { ShownElsewhere } from './inline-error';
import { Writes } from './writes';

/**
 * A form that performs its action on Enter or a submit button, one at a time. A value that the server refuses is
 * explained beside the input whose `data-field` names it.
 */
export function ActionForm({ action, ...stack }: StackProps & { action: Action }) {
  const [form, setForm] = useState<HTMLFormElement | null>(null);
  const errors = problemOf(action.error)?.fields ?? [];
  const placed = errors.flatMap((error) => {
    const input = form && inputFor(form, error);
    return input ? { input, error } : [];
  });
  return (
    <form
      ref={setForm}
      onSubmit={(event) => {
        event.preventDefault();
        if (!action.isPending) action.mutate();
      }}
    >
      <ShownElsewhere value={placed.length > 0 && placed.length === errors.length ? action.error : null}>
        <Writes>
          <Stack {...stack} />
        </Writes>
      </ShownElsewhere>
      {placed.map((each, index) => (
        <FieldErrorAt key={`${action.submittedAt}/${index}`} {...each} isFirst={index === 0} />
      ))}
    </form>
  );
}
