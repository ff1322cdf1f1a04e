import { readFileSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { Database, importLog, searchConversations, Snapshot } from '#db';
import { freshDatabaseUrl, query } from '../support/database.js';

async function storedSessions() {
  const url = await freshDatabaseUrl();
  const database = await Database.open(url);
  onTestFinished(() => database.destroy());
  const log = readFileSync(new URL('../stored-logs/sessions.jsonl', import.meta.url), 'utf8');
  await importLog(database, ReadableStream.from(log.trim().split('\n')), { reading() {}, replaying() {} });
  return { url, database };
}

it('finds growing messages, and settled ones without reading their words again', async () => {
  const { url, database } = await storedSessions();
  await query(
    url,
    `insert into entries (id, position, changed, "workspaceId", "sessionId", role, text, "imageIds", open, time)
     select n, n, n, "workspaceId", id, 'agent',
       case when n = 5000 then 'walrus growing' when n % 1000 = 0 then 'walrus settled' else 'seal settled' end,
       '[]', n = 5000, now()
     from generate_series(1, 5000) n, (select * from sessions limit 1) session;`,
  );
  await query(url, 'vacuum analyze entries');
  await query(
    url,
    `create or replace function words(text) returns text language plpgsql immutable as $$
     begin assert $1 not like '%settled', 'A settled message was read again.'; return $1; end $$`,
  );
  const search = (page) =>
    Snapshot.take(database, (snapshot) =>
      searchConversations(snapshot, { q: 'walrus', limit: 3, ...page }, null),
    );

  const first = await search();
  const second = await search({ before: first.next, output: true });

  expect([first, second].map(({ items }) => items.map(({ position }) => position))).toEqual([
    [5000, 4000, 3000],
    [2000, 1000],
  ]);
});

it('pages through matches that lie far apart, newest first', async () => {
  const { url, database } = await storedSessions();
  const positions = [9e7, 9e7 - 1, 9e7 - 5000, 9e7 - 70_000, 8e7, 1e7, 100];
  await query(
    url,
    `update "logHead" set position = 9e7;
     insert into entries (id, position, changed, "workspaceId", "sessionId", role, text, "imageIds", open, time)
     select n, n, n, "workspaceId", id, 'agent', 'A dugong.', '[]', false, now()
     from unnest(array[${positions.join()}]) n, (select * from sessions limit 1) session;`,
  );

  const found = [];
  for (let before = Number.MAX_SAFE_INTEGER; before !== undefined;) {
    const page = await Snapshot.take(database, (snapshot) =>
      searchConversations(snapshot, { q: 'dugong', limit: 2, before }, null),
    );
    found.push(...page.items.map(({ position }) => position));
    before = page.next;
  }

  expect(found).toEqual(positions);
});
