import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '@nats-io/transport-node';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { readConfig, readSettings } from '#platform';
import { startPrivateNats } from '../../apps/cli/src/servers/private-nats.js';
import { startPrivatePostgres } from '../../apps/cli/src/servers/private-postgres.js';
import { query } from '../support/database.js';
import { isRunning, kill } from '../support/processes.js';
import { newHome, type Home } from './home.js';

const AWKWARD_HOME = `it's "my" $HOME é/${'long'.repeat(40)}/home`;

const startPostgres = (home: Home) => startPrivatePostgres(readSettings(home.env));
const startNats = (home: Home) => startPrivateNats(readSettings(home.env), readConfig(home.folder));

describe('the private Postgres', () => {
  it('is durable, UTF-8, on loopback and behind a password, in any home', async () => {
    const home = await newHome(AWKWARD_HOME);
    const { url } = await startPostgres(home);

    const names = ['fsync', 'listen_addresses', 'server_encoding'];
    const rows = await query(url, 'select setting from pg_settings where name = any($1) order by name', [
      names,
    ]);
    expect(rows.map(({ setting }) => setting)).toEqual(['on', '127.0.0.1', 'UTF8']);
    await expect(query(url.replace(/:\w+@/, ':wrong@'), 'select 1')).rejects.toThrow(
      'password authentication',
    );
    expect(statSync(home.sandbox.root).mode & 0o777).toBe(0o700);
  });

  it('is adopted while it runs, and keeps its URL and data after kill -9', async () => {
    const home = await newHome();
    const first = await startPostgres(home);
    await query(first.url, 'create table kept as select 7 as value');
    expect((await startPostgres(home)).pid).toBe(first.pid);

    kill(first.pid);
    const second = await startPostgres(home);
    expect(second.url).toBe(first.url);
    expect(await query(second.url, 'select value from kept')).toEqual([{ value: 7 }]);
  });

  it('is not confused by a stranger that has its old pid', async () => {
    const home = await newHome();
    const first = await startPostgres(home);
    kill(first.pid);
    for (const name of ['servers/postgres.json', 'postgres/postmaster.pid']) {
      const file = join(home.folder, name);
      writeFileSync(file, readFileSync(file, 'utf8').replace(String(first.pid), String(process.pid)));
    }

    const second = await startPostgres(home);
    expect(second.pid).not.toBe(process.pid);
    expect(await query(second.url, 'select 1 as one')).toEqual([{ one: 1 }]);
  });

  it.runIf(process.getuid?.() === 0)('runs for root where user namespaces are refused', async () => {
    const home = await newHome(AWKWARD_HOME);
    writeFileSync(join(home.sandbox.root, 'bin', 'unshare'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
    vi.stubEnv('PATH', home.env.PATH);
    onTestFinished(() => void vi.unstubAllEnvs());

    const { url } = await startPostgres(home);
    expect(await query(url, 'select 1 as one')).toEqual([{ one: 1 }]);
    expect(statSync(join(home.folder, 'postgres')).uid).not.toBe(0);
    expect(statSync(home.folder)).toMatchObject({ uid: 0, mode: 0o40700 });
  });
});

/** Which of these subjects the server refuses to this user. */
async function refused(url: string, act: 'publish' | 'subscribe', subjects: string[]) {
  const { host, username, password } = new URL(url);
  const connection = await connect({ servers: host, user: username, pass: password });
  const errors: string[] = [];
  const listening = (async () => {
    for await (const status of connection.status())
      if (status.type === 'error') errors.push(status.error.message);
  })();
  for (const subject of subjects) connection[act](subject);
  await connection.flush();
  await connection.close();
  await listening;
  return subjects.filter((subject) => errors.some((error) => error.includes(`"${subject}"`)));
}

describe('the private NATS', () => {
  const RESUME_ALL = 'reprise.requests.session.ResumeAllRequested';
  const STOP = 'reprise.requests.session.StopRequested';

  it('is adopted while it runs, and keeps its URL after kill -9', async () => {
    const home = await newHome(AWKWARD_HOME);
    const first = await startNats(home);
    expect((await startNats(home)).pid).toBe(first.pid);
    kill(first.pid);
    expect(await startNats(home)).toMatchObject({ url: first.url, publisherUrl: first.publisherUrl });
  });

  it('lets the publisher send only the listed requests, and read only events and receipts', async () => {
    const { publisherUrl } = await startNats(await newHome());

    const unsendable = [`${RESUME_ALL}.gateway`, STOP, 'reprise.events.fleet.TurnEnded', '$JS.API.INFO'];
    expect(await refused(publisherUrl, 'publish', [RESUME_ALL, ...unsendable])).toEqual(unsendable);
    const unreadable = ['reprise.requests.>', 'reprise.inbox.>', 'reprise.deltas'];
    const subjects = ['reprise.events.>', '_INBOX.mine', ...unreadable];
    expect(await refused(publisherUrl, 'subscribe', subjects)).toEqual(unreadable);
  });

  it.each([
    { publisherRequests: ['StopRequested'], expected: [RESUME_ALL] },
    { publisherRequests: [], expected: [RESUME_ALL, STOP] },
  ])('is replaced when the list becomes $publisherRequests', async ({ publisherRequests, expected }) => {
    const home = await newHome();
    const first = await startNats(home);
    home.configure({ publisherRequests });

    const { publisherUrl } = await startNats(home);
    expect(isRunning(first.pid)).toBe(false);
    expect(await refused(publisherUrl, 'publish', [RESUME_ALL, STOP])).toEqual(expected);
  });
});
