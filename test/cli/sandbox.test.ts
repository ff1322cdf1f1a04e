import { existsSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { initRepository } from '../support/git.js';
import { newHome, SIGN_IN_LINK, type Home } from './home.js';
import { AUTO } from './scripted-job.js';

const standIn = (home: Home, name: string, script: string) =>
  writeFileSync(join(home.sandbox.root, 'bin', name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });

/** Takes the sandbox's programs off PATH. A stand-in for apt-get puts them back. */
function withoutPrograms(home: Home) {
  const [bin, system] = [join(home.sandbox.root, 'bin'), home.sandbox.folder()];
  for (const name of readdirSync('/usr/bin'))
    if (!['bwrap', 'socat', 'apt-get', 'sudo'].includes(name))
      symlinkSync(`/usr/bin/${name}`, join(system, name));
  home.env.PATH = `${bin}:${system}`;
  standIn(home, 'sudo', 'exec "$@"');
  standIn(home, 'apt-get', `case "$*" in *install*) ln -sf /usr/bin/bwrap /usr/bin/socat ${bin};; esac`);
  return { areInstalled: () => existsSync(join(bin, 'bwrap')) };
}

describe.runIf(process.platform === 'linux')('the sandbox', () => {
  it('is optional: up offers it once, run warns or refuses, and doctor installs it', async () => {
    const home = await newHome();
    const { areInstalled } = withoutPrograms(home);
    expect(await home.run(['doctor'], home.upEnv)).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(/note +Sandbox +Could not find bubblewrap and socat/),
    });
    const first = home.upOnTerminal();
    await first.prints(/needs bubblewrap and socat.*\[Y\/n\]/);
    first.type('n\r');
    await first.prints(SIGN_IN_LINK);
    await home.run(['down']);
    const second = home.upOnTerminal();
    await second.prints(SIGN_IN_LINK);
    expect([second.output().includes('bubblewrap'), areInstalled()]).toEqual([false, false]);

    const path = initRepository(home.sandbox.folder(), { 'README.md': '' });
    const job = ['run', 'Tidy', '--path', path, '--max-iterations', '1', ...AUTO];
    expect(await home.run([...job, '--sandbox'])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('Nothing was run. The sandbox needs bubblewrap'),
    });
    expect((await home.api.get('/workspaces')).items).toEqual([]);
    expect((await home.onTerminal(job).child).all).toMatch(/Sandbox +off[^]*not sandboxed.*needs bubblewrap/);

    const doctor = home.onTerminal(['doctor']);
    await doctor.prints(/\[Y\/n\]/);
    doctor.type('\r');
    await doctor.prints(/ok +Sandbox +ready/);
    const confined = await home.onTerminal([...job, '--sandbox-env', 'TEST_SANDBOX']).child;
    expect(confined.all).toMatch(/Sandbox +on, and the network is open[^]*Blocked \(limit\)/);
    expect(confined.all).not.toContain('not sandboxed');
  });

  it('that is denied gets a remedy from doctor, which fails only if config.json asks for it', async () => {
    const home = await newHome();
    standIn(home, 'bwrap', 'echo "No permissions to create a new namespace" >&2; exit 1');
    expect(await home.run(['doctor'], home.upEnv)).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(/note +Sandbox +.*No permissions.*(sysctl|--security-opt)/),
    });
    home.configure({ sandbox: true });
    expect(await home.run(['doctor'], home.upEnv)).toMatchObject({
      exitCode: 1,
      stdout: expect.stringMatching(/problem +Sandbox/),
    });
  });
});
