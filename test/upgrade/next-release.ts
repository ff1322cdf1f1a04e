import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import type { Projections } from '../../libs/db/src/engine/projections/definitions.js';
import { PROJECTIONS } from '../../libs/db/src/projections.js';
import { query } from '../support/database.js';

// The next release gives workspaces a column, which a changed projector fills with their name in capitals.

const { workspaces } = PROJECTIONS.tables;

export const NEXT_PROJECTIONS: Projections = {
  version: PROJECTIONS.version + 1,
  tables: {
    ...PROJECTIONS.tables,
    workspaces: { ...workspaces, columns: { ...workspaces.columns, capitals: 'text not null' } },
  },
  evolve(rows, event) {
    PROJECTIONS.evolve(rows, event);
    if (event.type !== 'WorkspaceCreated') return;
    const { workspaceId: id, name } = event.data;
    const row = { ...rows.must('workspaces', id), capitals: name.toUpperCase() };
    rows.change({ table: 'workspaces', id, row });
  },
};

const ROOT = fileURLToPath(new URL('../../', import.meta.url));
const MAIN = 'dist/apps/cli/src/main.js';
export const THIS_BUILD = join(ROOT, MAIN);

const EDITS = {
  'sessionCount: "integer not null",': 'capitals: "text not null",',
  'sessionCount: 0,': 'capitals: chosen.name.toUpperCase(),',
};

/** Makes the same two changes in a copy of the built product, and answers with its `reprise`. */
export function buildNextRelease(folder: string): string {
  for (const path of ['package.json', MAIN, 'dist/chunks', 'dist/web'])
    cpSync(join(ROOT, path), join(folder, path), { recursive: true });
  const chunks = readdirSync(join(folder, 'dist/chunks')).map((name) => join(folder, 'dist/chunks', name));
  for (const [line, added] of Object.entries(EDITS)) {
    const holders = chunks.filter((file) => readFileSync(file).includes(line));
    expect(holders, `the bundle that holds ${line}`).toHaveLength(1);
    writeFileSync(holders[0], readFileSync(holders[0], 'utf8').replace(line, `${line} ${added}`));
  }
  return join(folder, MAIN);
}

export async function expectNextRelease(url: string): Promise<void> {
  const rows = await query(url, 'select name, capitals from workspaces');
  expect(rows).not.toEqual([]);
  expect(rows).toEqual(rows.map(({ name }) => ({ name, capitals: name.toUpperCase() })));
}
