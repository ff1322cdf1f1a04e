import { expect, it } from 'vitest';
import { query } from '../support/database.js';
import { script } from '../support/demo-agent.js';
import { sharedReprise } from '../support/lifecycle.js';

const reprise = sharedReprise();

const sql = (text: string, ...values: unknown[]) => query(reprise.postgres.url, text, values);
const verify = (...flags: string[]) => reprise.cli(['replay', '--verify', ...flags]);

it('passes while an agent streams, and starts nothing', async () => {
  const chat = await reprise.chat(
    script({ do: 'say', text: { repeat: 'word ', times: 10_000 }, wordMs: 20 }),
  );
  await chat.reaches('say');

  expect(await verify()).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('match') });

  expect(await chat.view()).toMatchObject({ status: 'running' });
  expect(chat.journal.of('start')).toHaveLength(1);
  await chat.stop();
  await chat.until('idle');
});

it('fails on a row that was changed by hand, and shows both versions', async () => {
  const { id } = await (await reprise.workspace()).chat(undefined, { title: 'As logged' });
  await sql('update sessions set title = $1 where id = $2', 'By hand', id);

  const { exitCode, stdout } = await verify();
  await sql('update sessions set title = $1 where id = $2', 'As logged', id);

  expect(exitCode).toBe(1);
  expect(stdout).toMatch(new RegExp(`sessions ${id}\\s+live: .*By hand.*\\s+replayed: .*As logged`));
});

it('fails on a row that is missing, and on one that the log knows nothing of', async () => {
  const chat = await reprise.chat();
  const { messageId } = await chat.send(script('Hello.'));
  await chat.until('idle');
  await sql('update entries set id = $1 where id = $2', 'stray', messageId);

  const { exitCode, stdout } = await verify('--json');
  await sql('update entries set id = $1 where id = $2', messageId, 'stray');

  expect(exitCode).toBe(1);
  expect(JSON.parse(stdout).differences).toMatchObject([
    { table: 'entries', id: messageId, live: null },
    { table: 'entries', id: 'stray', replayed: null },
  ]);
});
