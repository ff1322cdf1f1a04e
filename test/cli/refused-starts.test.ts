import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { freePort } from '../support/ports.js';
import { writeFiles } from '../support/sandbox.js';
import { newHome } from './home.js';

function expectExplained({ exitCode, stderr }: { exitCode?: number; stderr: string }, ...causes: string[]) {
  for (const cause of causes) expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(exitCode).toBe(1);
}

describe('a start that cannot work', () => {
  it.each([[['up']], [['up', '--detach']]])('names the port in use, and makes no home: %j', async (args) => {
    const home = await newHome();
    const other = createServer().listen(home.port, '127.0.0.1');
    onTestFinished(() => void other.close());
    await once(other, 'listening');

    expectExplained(await home.run(args, home.upEnv), `Port ${home.port} is in use`, 'REPRISE_PORT');
    expect(existsSync(home.folder)).toBe(false);
  });

  it('refuses a second up, worker or gateway, and leaves the first as it was', async () => {
    const home = await newHome();
    const first = await home.up();
    const before = await home.status();

    for (const port of [home.port, await freePort()])
      expectExplained(
        await home.run(['up'], { REPRISE_PORT: String(port) }),
        'already running',
        `pid ${first.child.pid}`,
      );
    expectExplained(await home.run(['session-worker']), 'session-worker', `${first.child.pid}`);
    expectExplained(await home.run(['gateway'], home.upEnv), `Port ${home.port} is in use`);
    expect(await home.status()).toEqual(before);
  });

  it.each([
    ['{"maxRuningTurns": 3}', 'maxRuningTurns'],
    ['{"stopGraceSeconds": "soon"}', 'stopGraceSeconds'],
    ['{"agents": ', 'JSON'],
  ])('names the fault in config.json: %s', async (text, cause) => {
    const home = await newHome();
    home.configure(text);
    expectExplained(await home.run(['up'], home.upEnv), 'config.json', cause);
    expect(readdirSync(home.folder)).toEqual(['config.json']);
  });

  it('names a setting with a bad value', async () => {
    const home = await newHome();
    expectExplained(await home.run(['up'], { REPRISE_PORT: 'eighty' }), 'REPRISE_PORT');
    expect(existsSync(home.folder)).toBe(false);
  });

  it('gives the steps to recover a home of another Postgres version, and leaves it untouched', async () => {
    const home = await newHome();
    writeFiles(home.folder, { 'postgres/PG_VERSION': '8\n' });
    expectExplained(await home.run(['up'], home.upEnv), 'made by Postgres 8', 'postgresql-8');
    expect(readdirSync(home.folder, { recursive: true })).toEqual(['postgres', 'postgres/PG_VERSION']);
  });

  it('names a git that is too old, as the doctor does', async () => {
    const home = await newHome();
    const bin = home.sandbox.folder({ git: '#!/bin/sh\necho git version 2.9.5\n' });
    chmodSync(join(bin, 'git'), 0o755);
    const env = { ...home.upEnv, PATH: `${bin}:${home.sandbox.env.PATH}` };
    const cause = `needs git 2.31 or later, and ${bin}/git is 2.9.5`;

    expectExplained(await home.run(['up'], env), cause);
    expect(await home.run(['doctor'], env)).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining(cause),
    });
    expect(existsSync(home.folder)).toBe(false);
  });

  it('says how to get servers that REPRISE_SERVER_PATH lacks', async () => {
    const home = await newHome();
    const up = await home.run(['up'], { ...home.upEnv, REPRISE_SERVER_PATH: home.sandbox.folder() });
    expectExplained(
      up,
      'Postgres and nats-server in REPRISE_SERVER_PATH',
      'REPRISE_DATABASE_URL and REPRISE_NATS_URL',
    );
    expect(existsSync(home.folder)).toBe(false);
  });

  it('passes on why a detached start failed, and stops the server that it had started', async () => {
    const home = await newHome();
    const port = await freePort();
    const env = { ...home.upEnv, REPRISE_DATABASE_URL: `postgres://me:hush@127.0.0.1:${port}/none` };
    const up = await home.run(['up', '--detach'], env);
    expectExplained(up, `127.0.0.1:${port}`);
    expect(up.all).not.toContain('hush');
    expect(home.servers()).toEqual([]);
    expect((await home.run(['down'])).exitCode).toBe(0);
  });

  it.each(['gateway', 'session-worker'])('tells a lone %s which setting it lacks', async (service) => {
    const home = await newHome();
    expectExplained(await home.run([service], home.upEnv), 'REPRISE_DATABASE_URL is not set');
    expect(existsSync(home.folder)).toBe(false);
  });
});
