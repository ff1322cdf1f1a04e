import { Input } from '@mantine/core';
import { useEffect, useState } from 'react';
import { createPortal } from 'react-dom';
import type { Problem } from '#events';

type FieldError = NonNullable<Problem['fields']>[number];

/** The input whose `data-field` is the longest part of the path. */
export function inputFor(form: HTMLFormElement, { path }: FieldError): HTMLElement | undefined {
  return [...form.querySelectorAll<HTMLElement>('[data-field]')]
    .filter(({ dataset }) => `.${path}.`.includes(`.${dataset.field}.`))
    .toSorted((a, b) => String(b.dataset.field).length - String(a.dataset.field).length)[0];
}

/** Stands below its input, and goes when that is changed. */
export function FieldErrorAt({
  input,
  error,
  isFirst,
}: {
  input: HTMLElement;
  error: FieldError;
  isFirst: boolean;
}) {
  const [isStale, setStale] = useState(false);
  useEffect(() => {
    if (isStale) return undefined;
    const onInput = () => setStale(true);
    const marks = { 'aria-invalid': 'true', 'data-error': 'true' };
    for (const [name, value] of Object.entries(marks)) input.setAttribute(name, value);
    input.addEventListener('input', onInput);
    if (isFirst) input.focus();
    return () => {
      for (const name of Object.keys(marks)) input.removeAttribute(name);
      input.removeEventListener('input', onInput);
    };
  }, [input, isFirst, isStale]);

  const wrapper = input.closest('.mantine-InputWrapper-root');
  if (isStale || !wrapper) return null;
  const label = wrapper.querySelector('label')?.textContent ?? input.ariaLabel;
  return createPortal(
    <Input.Error role="alert" mt={4}>
      {label}: {error.message}
    </Input.Error>,
    wrapper,
  );
}
