import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { dropDatabase, freshDatabaseUrl } from '../support/database.js';
import { script } from '../support/demo-agent.js';
import { isRunning, kill } from '../support/processes.js';
import { until } from '../support/until.js';
import { newHome, SIGN_IN_LINK } from './home.js';

const QUICK_STOP = { stopGraceSeconds: 0.5 };

describe('up', () => {
  it.runIf(process.platform === 'linux')('records running turns as interrupted on Ctrl-C', async () => {
    const home = await newHome();
    home.configure(QUICK_STOP);
    const terminal = home.upOnTerminal();
    await terminal.prints(SIGN_IN_LINK);
    const chat = await home.stubbornChat();

    terminal.type('\x03');
    expect((await terminal.child).exitCode).toBe(0);
    const stoppedAt = new Date().toISOString();
    expect(home.servers()).toEqual([]);
    expect(home.sandbox.processes()).toEqual([]);

    await home.up();
    expect(await chat.view()).toMatchObject({ status: 'interrupted', resumable: true });
    const ends = await home.api.events({ type: 'TurnEnded' });
    expect(ends.map(({ time }) => time < stoppedAt)).toEqual([true]);
  });

  it('stops although a client keeps a connection busy', async () => {
    const home = await newHome();
    const up = await home.up();
    const client = connect(home.port, '127.0.0.1').on('error', () => {});
    onTestFinished(() => void client.destroy());
    const request = 'GET /api/health HTTP/1.1\r\nHost: 127.0.0.1\r\n';
    client.write(`${request}\r\n${request}`);
    await once(client, 'data');

    up.child.kill('SIGTERM');
    await until(() => expect(up.child.exitCode).toBe(0));
  });

  it('adopts the servers that a killed one left, and stops them in the end', async () => {
    const home = await newHome();
    const first = await home.up();
    const { pids } = await home.status();
    kill(pids.reprise);
    await first.child;

    const second = await home.up();
    expect((await home.status()).pids).toEqual({ ...pids, reprise: second.child.pid });
    second.child.kill('SIGTERM');
    expect((await second.child).exitCode).toBe(0);
    expect([pids.postgres, pids.nats].filter(isRunning)).toEqual([]);
  });

  it('starts its servers again when they die, and the turn goes on', async () => {
    const home = await newHome();
    await home.up();
    const chat = await home.chat(script({ do: 'wait', path: 'go' }, 'Finished.'));
    await chat.reaches('wait');

    for (const { pid } of home.servers()) kill(pid);
    chat.workspace.write('go');
    await chat.until({ status: 'idle', lastOutcome: 'completed' });
    await until(() => expect(home.servers()).toHaveLength(2));
    expect(await chat.texts('agent')).toEqual(['Finished.']);
  });

  it('starts only NATS when it is given a database', async () => {
    const databaseUrl = await freshDatabaseUrl();
    onTestFinished(() => dropDatabase(databaseUrl));
    const home = await newHome();
    await home.up([], { REPRISE_DATABASE_URL: databaseUrl });

    expect(await home.status()).toMatchObject({
      databaseUrl,
      pids: { postgres: null, nats: expect.any(Number) },
    });
    expect(home.servers()).toHaveLength(1);
    expect((await home.run(['replay', '--verify'])).exitCode).toBe(0);
  });

  it('reads a config.json saved with a BOM and CRLF', async () => {
    const home = await newHome();
    home.configure('\uFEFF{\r\n  "agents": { "mine": { "command": "node" } }\r\n}\r\n');
    await home.up();
    expect((await home.api.get('/agents')).items).toContainEqual(
      expect.objectContaining({ id: 'mine', available: true }),
    );
  });
});

describe('down', () => {
  it('stops a detached Reprise, whose log holds no sign-in link', async () => {
    const home = await newHome();
    const up = await home.run(['up', '--detach'], home.upEnv);
    expect(up).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(SIGN_IN_LINK) });
    const { pids } = await home.status();

    expect((await home.run(['down'])).exitCode).toBe(0);
    expect(Object.values<number>(pids).filter(isRunning)).toEqual([]);
    expect(readFileSync(join(home.folder, 'logs', 'reprise.log'), 'utf8')).not.toMatch(SIGN_IN_LINK);
    expect(await home.run(['down'])).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('not running'),
    });
  });

  it('ends the agents and servers that a killed Reprise left, and starts no queued turn', async () => {
    const home = await newHome();
    home.configure({ ...QUICK_STOP, maxRunningTurns: 1 });
    const up = await home.up();
    await home.stubbornChat();
    const queued = await home.chat(script('Done.'));
    await queued.until({ status: 'queued', cause: 'capacity' });
    kill(Number(up.child.pid));
    await up.child;
    expect(home.journal.pids().filter(isRunning)).toHaveLength(2);

    expect((await home.run(['down'])).exitCode).toBe(0);
    expect(home.sandbox.processes()).toEqual([]);
    expect(home.servers()).toEqual([]);

    await home.up();
    await queued.until({ status: 'idle', lastOutcome: 'completed' });
  });
});
