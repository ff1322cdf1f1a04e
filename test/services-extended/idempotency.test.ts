import pg from 'pg';
import { expect, it } from 'vitest';
import { query } from '../support/database.js';
import { script } from '../support/demo-agent.js';
import { sharedServices } from '../support/services.js';
import { worktree } from '../support/worktree.js';

const reprise = sharedServices();

async function post(path: string, key: string, body: unknown) {
  const answer = await reprise.api.call('POST', path, { body, headers: { 'idempotency-key': key } });
  return { status: answer.status, body: answer.body };
}

it('sends a message once, however many copies race', async () => {
  const chat = await reprise.chat();

  const send = () => post(`${chat.path}/messages`, 'race', { text: script('Once.') });
  const answers = await Promise.all(Array.from({ length: 10 }, send));

  expect(answers).toEqual(Array(10).fill({ status: 202, body: { messageId: answers[0]?.body.messageId } }));
  await chat.until('idle');
  expect(chat.journal.of('prompt')).toHaveLength(1);
});

it('refuses a key that is used again with other content', async () => {
  const chat = await reprise.chat();
  await post(`${chat.path}/messages`, 'reused', { text: script('First.') });

  const answer = await post(`${chat.path}/messages`, 'reused', { text: script('Second.') });

  expect(answer).toMatchObject({ status: 409, body: { code: 'idempotency_conflict' } });
  await chat.until('idle');
  expect(await chat.texts('agent')).toEqual(['First.']);
});

it('repeats a refusal although the request would now pass', async () => {
  const chat = await reprise.chat();
  const refused = await post(`${chat.path}/continue`, 'too-early', undefined);
  await chat.send(script('Hello.'));
  await chat.until('idle');

  expect(refused).toMatchObject({ status: 409, body: { code: 'session_empty' } });
  expect(await post(`${chat.path}/continue`, 'too-early', undefined)).toEqual(refused);
});

it('says that a request is pending while the log is locked, and takes it once', async () => {
  const { path } = await reprise.workspace();
  const holder = new pg.Client(reprise.postgres.url);
  await holder.connect();
  await holder.query('begin; select from "logHead" for update');

  const pending = await post(`${path}/tasks`, 'slow', { title: 'Once' }).finally(() => holder.end());

  expect(pending).toMatchObject({ status: 504, body: { code: 'request_pending', requestId: 'slow' } });
  expect((await post(`${path}/tasks`, 'slow', { title: 'Once' })).status).toBe(201);
  expect((await reprise.api.get(`${path}/tasks`)).items).toHaveLength(1);
});

it('answers a repeat whose result lacks a newer field, or was erased with its workspace', async () => {
  const { workspace } = await worktree(reprise, { old: 'Old.' });
  const { path } = workspace;
  workspace.write('new', 'New.');
  const commit = () => post(`${path}/git/commit`, 'commit', { message: 'Add a file' });
  const archive = () => post(`${path}/archive`, 'archive', {});
  expect(await commit()).toMatchObject({ body: { kind: 'commit' } });
  const { usage: _, ...older } = (await archive()).body;

  await query(
    reprise.postgres.url,
    `update receipts set receipt = receipt #- '{result,usage}' where id = 'archive'`,
  );
  expect(await archive()).toEqual({ status: 200, body: older });

  await reprise.api.delete(`${path}?confirm=${encodeURIComponent(older.branch)}`);
  await expect.poll(async () => (await reprise.api.call('GET', path)).status).toBe(404);
  expect([await archive(), await commit()]).toEqual(Array(2).fill({ status: 200, body: {} }));
});
