import { Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { Sentence } from '../../engine/controls/sentence';
import type { Tone } from '../../engine/theme/tone';
import type { Entry } from './entries';
import type { Field } from './fields';
import classes from './reference.module.css';

const METHOD_TONES: Record<string, Tone> = { GET: 'accent', POST: 'success', DELETE: 'danger' };

export function EntryRow({ entry: { method, name, summary, roles, notes, parts } }: { entry: Entry }) {
  const [open, setOpen] = useState(false);
  return (
    <details className={classes.entry} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {method && (
          <span className={classes.method} data-tone={METHOD_TONES[method] ?? 'warning'}>
            {method}
          </span>
        )}
        <span className={classes.heading}>
          <code>{name}</code>
          {summary && (
            <span>
              <Sentence text={summary} />
            </span>
          )}
        </span>
        <span className={classes.roles}>{roles.join(' · ')}</span>
      </summary>
      {open && (
        <Stack gap="md" className={classes.details}>
          {notes.length > 0 && (
            <Text size="sm">
              <Sentence text={notes.join(' ')} />
            </Text>
          )}
          {parts.map(
            ({ title, fields }) =>
              fields.length > 0 && (
                <div key={title}>
                  <Text component="h3" size="xs" fw={500} c="dimmed" mb={4}>
                    {title}
                  </Text>
                  <Fields fields={fields} />
                </div>
              ),
          )}
        </Stack>
      )}
    </details>
  );
}

function Fields({ fields }: { fields: Field[] }) {
  return (
    <ul className={classes.fields}>
      {fields.map(({ name, type, optional, description, fields: inner }) => (
        <li key={name}>
          <code>{name}</code>
          <span>
            {type}
            {optional && <i>, optional</i>}
          </span>
          {description && (
            <p>
              <Sentence text={description} />
            </p>
          )}
          {inner.length > 0 && <Fields fields={inner} />}
        </li>
      ))}
    </ul>
  );
}
