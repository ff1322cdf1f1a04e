import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { REAL_AGENTS } from '#agents';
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

  it('installs the pinned version with progress, and then has a default and a login that can be run', async () => {
    const home = await newHome();
    const program = 'node_modules/.bin/codex-acp';
    const finish = join(home.sandbox.root, 'finish');
    standIn(
      home,
      'npm',
      `echo "npm $*" >&2; mkdir -p node_modules/.bin; head -c 3200000 /dev/urandom > ${program}; chmod +x ${program}
      until [ -e ${finish} ]; do sleep 0.1; done`,
    );

    const installing = home.run(['agents', 'install', 'codex']);
    let progress = '';
    installing.stderr.on('data', (chunk) => (progress += chunk));
    await expect.poll(() => progress).toContain('3 MB so far');
    writeFileSync(finish, '');

    const { stdout, stderr } = await installing;
    expect(stderr).toMatch(/npm install .* @agentclientprotocol\/codex-acp@\d+\.\d+\.\d+\n/);
    expect(stdout).toMatch(/`codex login`.*use `\/.*\/node_modules\/\.bin\/codex`/);
    expect(JSON.parse((await home.run(['agents', '--json'])).stdout)).toContainEqual(
      expect.objectContaining({ id: 'codex', available: true, isDefault: true }),
    );
    expect(JSON.parse((await home.run(['doctor', '--json'])).stdout).findings).toEqual(
      expect.arrayContaining(
        REAL_AGENTS.map(({ id, name }) =>
          expect.objectContaining({ name, status: id === 'codex' ? 'ok' : 'note' }),
        ),
      ),
    );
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

describe('a start on a machine that has the user’s agents', () => {
  it('prints the command that installs each adapter when nobody can be asked', async () => {
    const home = await newHome();
    standIn(home, 'claude', 'exit 1');
    standIn(home, 'codex', 'exit 1');
    const output = (await home.up()).output();
    expect(output).toMatch(/Found Claude Code.*`reprise agents install claude`/);
    expect(output).toMatch(/Found Codex.*`reprise agents install codex`/);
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
