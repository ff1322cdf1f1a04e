import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { evolve, PROJECTIONS_VERSION, RowCache } from '#domain';
import { isOutcome, readStoredEvent } from '#events';
import { fingerprintOf } from './engine/projections/definitions.js';
import { inMemory } from './engine/projections/in-memory.js';
import { PROJECTIONS } from './projections.js';

const LOGS = new URL('../../../test/stored-logs/', import.meta.url);
const RECORD = './projections-version.txt';

const withSortedKeys = (_: string, value: unknown) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** Of the rows after every event, since a home may be upgraded at any point of its log. */
function digestOf(log: string): string {
  const [{ events }, ...records] = readFileSync(new URL(log, LOGS), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const rows = new RowCache();
  const steps = records
    .slice(0, events)
    .map(({ checksum, ...event }) => readStoredEvent(event))
    .filter(isOutcome)
    .map((event) => {
      inMemory(rows, () => evolve(rows, event));
      return rows
        .takeChanges()
        .map((change) => JSON.stringify(change, withSortedKeys))
        .sort();
    });
  return hash('sha256', JSON.stringify(steps)).slice(0, 16);
}

it('has a version that was raised with the last change to a projector or a table', async () => {
  const today = new Map([
    ['version', String(PROJECTIONS_VERSION)],
    ['tables', fingerprintOf(PROJECTIONS)],
    ...readdirSync(LOGS)
      .sort()
      .map((log) => [log, digestOf(log)] as const),
  ]);
  const lines = readFileSync(new URL(RECORD, import.meta.url), 'utf8').matchAll(/(\S+) (\S+)/g);
  const recorded = new Map([...lines].map(([, name, value]) => [name, value]));

  const changed = [...recorded].filter(([name, value]) => today.has(name) && today.get(name) !== value);
  const isRaised = PROJECTIONS_VERSION > Number(recorded.get('version'));
  expect(
    isRaised ? [] : changed.map(([name]) => name),
    'Raise PROJECTIONS_VERSION in libs/domain/src/features.ts, since these have changed',
  ).toEqual([]);
  await expect(
    [...today].map(([name, value]) => `${name} ${value}\n`).join(''),
    'Record it with `npx vitest run projections-version --update`',
  ).toMatchFileSnapshot(RECORD);
});
