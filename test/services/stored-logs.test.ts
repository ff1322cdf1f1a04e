import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { Database, importLog, listSessions, Snapshot, workspacesAt } from '#db';
import { EVERYTHING, outcomeSchemas, requestSchemas } from '#events';
import { freshDatabaseUrl } from '../support/database.js';

// These were written by Reprise, and are never edited: users' logs are not either.
const FOLDER = fileURLToPath(new URL('../stored-logs/', import.meta.url));
const logs = readdirSync(FOLDER).map((name) => ({
  name,
  lines: readFileSync(FOLDER + name, 'utf8')
    .trim()
    .split('\n'),
}));

it('holds every type of event', () => {
  const stored = new Set(logs.flatMap(({ lines }) => lines.map((line) => JSON.parse(line).type)));

  expect(Object.keys({ ...requestSchemas, ...outcomeSchemas }).filter((type) => !stored.has(type))).toEqual(
    [],
  );
});

it.each(logs)('replays $name, and can show all of it', async ({ lines }) => {
  const database = await Database.open(await freshDatabaseUrl());
  const count = (type: string) =>
    lines.map((line) => JSON.parse(line)).filter((event) => event.type === type && event.data !== null)
      .length;

  const { position } = await importLog(database, ReadableStream.from(lines), {
    reading() {},
    replaying() {},
  });

  const shown = await Snapshot.take(database, async (snapshot) => ({
    workspaces: await workspacesAt(snapshot, position),
    sessions: (await listSessions(snapshot, { after: 0, limit: 1000 }, EVERYTHING))?.items,
  })).finally(() => database.destroy());
  expect(shown.workspaces).toHaveLength(count('WorkspaceCreated'));
  expect(shown.sessions).toHaveLength(count('SessionCreated'));
});
