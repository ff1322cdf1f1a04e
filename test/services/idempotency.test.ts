import pg from 'pg';
import { expect, it } from 'vitest';
import { script } from '../support/demo-agent.js';
import { sharedServices } from '../support/services.js';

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
