import { appendFileSync, existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { isAlive } from '#platform';
import { newHome } from './home.js';

it('rotates its logs, never acts for a copy of its home, and stops everything when the home is deleted', async () => {
  const home = await newHome();
  const up = await home.up();
  const chat = await home.stubbornChat();
  const servers = home.servers();

  const log = join(home.folder, 'logs', 'nats.log');
  appendFileSync(log, Buffer.alloc(11 * 2 ** 20, '.'));
  await expect.poll(() => statSync(log).size).toBeLessThan(2 ** 20);
  expect(statSync(`${log}.1`).size).toBeGreaterThan(11 * 2 ** 20);

  const copy = join(home.sandbox.root, 'copy');
  // Files of Postgres may go while they are copied.
  await execa('cp', ['-a', home.folder, copy], { reject: false });
  for (const command of ['down', 'up', 'ls', 'session-worker'])
    expect(await home.run([command], { REPRISE_HOME: copy }), command).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining(`is a copy of ${home.folder}, where Reprise is running`),
    });
  expect(await chat.view()).toMatchObject({ status: 'running' });

  rmSync(home.folder, { recursive: true, maxRetries: 5 });

  expect(await up.child).toMatchObject({ exitCode: 1 });
  expect(up.output()).toContain('was deleted or moved, so Reprise stops');
  expect(servers.filter(isAlive)).toEqual([]);
  expect(home.sandbox.processes()).toEqual([]);
  expect(existsSync(join(home.folder, 'postgres', 'PG_VERSION'))).toBe(false);
});
