import { expect, it } from 'vitest';
import { z } from 'zod';
import { Refused } from '#events';
import { fieldsNamedBy, refusalOfIssues } from './field-errors.js';

it.each([
  [z.int().positive(), 0, 'Must be more than 0.'],
  [z.int().max(10_000), 10_001, 'Must be at most 10,000.'],
  [z.int(), 1.5, 'Must be a whole number.'],
  [z.number(), null, 'Must be a number.'],
  [z.string().min(1), '', 'Must not be empty.'],
  [z.string().max(2), 'abc', 'Must be at most 2 characters.'],
  [z.enum(['a', 'b']), 'c', 'Must be one of: a, b.'],
  [z.string().regex(/^a/), 'b', 'Is not valid.'],
  [z.string().regex(/^a/, 'must begin with a'), 'b', 'Must begin with a.'],
])('puts a bad value in plain words: %#', (schema, value, message) => {
  const { error } = z.object({ limits: z.object({ one: schema }) }).safeParse({ limits: { one: value } });

  expect(refusalOfIssues(error?.issues ?? []).facts).toEqual({ fields: [{ path: 'limits.one', message }] });
});

it('finds the field that a rule has refused', () => {
  const refused = (detail: string) => fieldsNamedBy(new Refused('invalid_request', detail));

  expect(refused('settings.agent: it is not installed')).toEqual([
    { path: 'settings.agent', message: 'It is not installed.' },
  ]);
  expect(refused('This is a lane: start its job.')).toBeUndefined();
});
