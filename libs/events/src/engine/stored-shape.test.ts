import { expect, it } from 'vitest';
import { z } from 'zod';
import { storedShape } from './stored-shape.js';

it.each([
  ['a shorter text', z.string().max(2), 'long'],
  ['a new format', z.url(), 'no address'],
  ['a smaller number', z.int32().positive(), -(2 ** 40)],
  ['a shorter list', z.array(z.string().min(5)).max(1), ['a', 'b']],
  ['a new refinement', z.strictObject({ a: z.int() }).refine(() => false), { a: 1 }],
  ['a new trim', z.string().trim().toLowerCase(), ' As Typed '],
  ['a new transform', z.string().transform((text) => text.length), 'as typed'],
  ['a limit in a union', z.union([z.null(), z.record(z.string().max(1), z.int().max(1))]), { key: 2 }],
])('reads a value as it was stored, in spite of %s', (_, today, stored) => {
  expect(today.safeParse(stored).data).not.toEqual(stored);
  expect(storedShape(today).parse(stored)).toEqual(stored);
});

it('fills no default, so an old patch does not reset a new field', () => {
  const patch = z.strictObject({ setup: z.string(), ports: z.array(z.int()).default([]) }).partial();
  expect(patch.parse({ setup: 'make' })).toEqual({ setup: 'make', ports: [] });
  expect(storedShape(patch).parse({ setup: 'make' })).toStrictEqual({ setup: 'make' });
});

it('drops a field that a later release added', () => {
  expect(storedShape(z.strictObject({ a: z.int() })).parse({ a: 1, later: 2 })).toEqual({ a: 1 });
});

it.each([{}, { kind: 'a' }, { kind: 'a', count: '1' }, { kind: 'c', count: 1 }])(
  'still refuses %j, which lacks a field or has a wrong type',
  (damaged) => {
    const declared = z.object({ kind: z.enum(['a', 'b']), count: z.int() });
    expect(storedShape(declared).safeParse(damaged).success).toBe(false);
  },
);

it('refuses a kind of schema that it cannot derive from', () => {
  expect(() => storedShape(z.date())).toThrow('A zod date has no stored shape yet.');
});
