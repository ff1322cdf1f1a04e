import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { expireAbandonedLocks } from './opencode-locks.js';

const heldBy = (pid: number, host = hostname()) => ({
  heartbeat: '',
  'meta.json': JSON.stringify({ pid, hostname: host }),
});

it('expires those of OpenCode’s locks that nobody holds, and no others', async () => {
  const state = mkdtempSync(join(tmpdir(), 'reprise-locks-'));
  onTestFinished(() => rmSync(state, { recursive: true }));
  await expireAbandonedLocks({ XDG_STATE_HOME: state });
  const ended = spawnSync('true').pid;
  const locks: Record<string, Record<string, string>> = {
    alive: heldBy(process.pid),
    elsewhere: heldBy(ended, `not-${hostname()}`),
    dead: heldBy(ended),
    halfTaken: { heartbeat: '', 'meta.json': '' },
    halfReleased: { 'meta.json': heldBy(ended)['meta.json'] },
    empty: {},
  };
  const pathOf = (lock: string, file = '.') => join(state, 'opencode', 'locks', lock, file);
  for (const [lock, files] of Object.entries(locks)) {
    mkdirSync(pathOf(lock), { recursive: true });
    for (const [file, text] of Object.entries(files)) writeFileSync(pathOf(lock, file), text);
  }

  await expireAbandonedLocks({ XDG_STATE_HOME: state });

  const expired = Object.entries(locks)
    .filter(([lock, files]) => statSync(pathOf(lock, Object.keys(files)[0])).mtimeMs === 0)
    .map(([lock]) => lock);
  expect(expired).toEqual(['dead', 'halfTaken', 'halfReleased', 'empty']);
});
