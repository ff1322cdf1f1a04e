import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { REAL_AGENTS } from '../../libs/agents/src/real-agents.js';
import { newHome, SIGN_IN_LINK, type Home } from './home.js';

/** A program that is found before any real one of this name. */
const standIn = (home: Home, name: string, script: string) =>
  writeFileSync(join(home.sandbox.root, 'bin', name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });

describe('agents', () => {
  it('lists the built-in and configured agents, with a remedy for each that is missing', async () => {
    const home = await newHome();
    home.configure({ agents: { mine: { command: 'node' }, lost: { command: 'no-such-agent' } } });
    expect(JSON.parse((await home.run(['agents', '--json'])).stdout)).toMatchObject([
      ...REAL_AGENTS.map(({ id }) => ({
        id,
        available: false,
        remedy: expect.stringContaining(`agents install ${id}`),
      })),
      { id: 'demo', available: true, scripted: true, isDefault: false },
      { id: 'mine', available: true, isDefault: true },
      { id: 'lost', available: false, remedy: expect.stringContaining('no-such-agent') },
    ]);
  });

  it('leaves nothing behind when npm fails halfway', async () => {
    const home = await newHome();
    standIn(home, 'npm', 'mkdir node_modules; echo "disk full" >&2; exit 1');
    const { exitCode, stderr } = await home.run(['agents', 'install', 'claude']);
    expect(stderr).toMatch(/disk full\nCould not install @agentclientprotocol\/claude-agent-acp@\d/);
    expect(exitCode).toBe(1);
    expect(readdirSync(join(home.folder, 'agents'))).toEqual([]);
  });
});

describe('a start on a machine that has Claude Code', () => {
  it('prints the command that installs the adapter when nobody can be asked', async () => {
    const home = await newHome();
    standIn(home, 'claude', 'exit 1');
    expect((await home.up()).output()).toMatch(/Found Claude Code.*`reprise agents install claude`/);
  });

  it.runIf(process.platform === 'linux')(
    'offers it once on a terminal, and starts even if it fails',
    async () => {
      const home = await newHome();
      standIn(home, 'claude', 'exit 1');
      standIn(home, 'npm', 'exit 1');
      const first = home.upOnTerminal();
      await first.prints(/Install it now\?/);
      first.type('\r');
      await first.prints(SIGN_IN_LINK);
      expect(first.output()).toContain('Could not install');
      await home.run(['down']);

      const second = home.upOnTerminal();
      await second.prints(SIGN_IN_LINK);
      expect(second.output()).toContain('`reprise agents install claude`');
    },
  );
});
