import { existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { script } from '../support/demo-agent.js';
import { isRunning, kill } from '../support/processes.js';
import { until } from '../support/until.js';
import { newHome, SIGN_IN_LINK, type Home } from './home.js';

const SYSTEMCTL = fileURLToPath(new URL('systemctl-stand-in.js', import.meta.url));

const inBin = (home: Home, name: string) => join(home.sandbox.root, 'bin', name);
const addProgram = (home: Home, name: string, body: string) =>
  writeFileSync(inBin(home, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });

describe.runIf(process.platform === 'linux')('the service', () => {
  it('takes over with the settings in use, keeps the machine awake, and stays down after `down`', async () => {
    const home = await newHome(`my 100%h $HOME & <"home's">`);
    const { HOME } = home.sandbox.env;
    const inhibitorPid = join(HOME, 'inhibitor');
    symlinkSync(SYSTEMCTL, inBin(home, 'systemctl'));
    addProgram(home, 'loginctl', 'echo "loginctl $*" >> "$HOME/calls"');
    addProgram(home, 'systemd-inhibit', `echo $$ > '${inhibitorPid}'; shift 3; exec "$@"`);
    const log = () => readFileSync(join(home.folder, 'logs', 'reprise.log'), 'utf8');

    const first = await home.up(['--quiet']);
    const shell = { MY_KEY: 'hush', GH_TOKEN: 'not-asked-for' };
    const asked = await home.run(
      ['service', 'install', '--env', 'MY_KEY', '--env', 'DEMO_AGENT_JOURNAL'],
      shell,
    );
    expect(asked).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(/--env GH_TOKEN\n.*left as it is/),
    });
    await (await home.chat(script('Done.'))).until({ lastOutcome: 'completed' });
    expect(first.output()).toMatch(/#signin=\S+\n\nAgents found: .*\nNext: .*\n$/);

    const installed = await home.run(['service', 'install', '--restart']);
    expect(installed).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(SIGN_IN_LINK) });
    expect((await first.child).exitCode).toBe(0);
    const units = join(HOME, '.config/systemd/user');
    const [unit] = readdirSync(units);
    const calls = () => readFileSync(join(HOME, 'calls'), 'utf8');
    expect(calls()).toContain(`systemctl --user enable ${join(units, unit)}\n`);
    expect(calls()).toContain('enable-linger');
    expect(readFileSync(join(units, unit), 'utf8')).not.toMatch(new RegExp(`hush|${home.token}`));
    const saved = join(home.folder, 'secrets', 'service.json');
    expect(statSync(saved).mode & 0o777).toBe(0o600);
    expect(readFileSync(saved, 'utf8')).not.toContain('not-asked-for');

    const { dir } = await home.api.post('/workspaces', {
      name: 'Slow',
      path: home.sandbox.folder(),
      isolation: 'none',
      setup: 'echo "$MY_KEY" > key; exec sleep 600',
    });
    await until(() => expect(readFileSync(join(dir, 'key'), 'utf8')).toBe('hush\n'));
    const inhibitor = await until(() => {
      const pid = Number(readFileSync(inhibitorPid, 'utf8'));
      expect(isRunning(pid)).toBe(true);
      return pid;
    });
    expect(home.sandbox.processes()).not.toContain(inhibitor);
    kill((await home.status()).pids.reprise);
    await until(() => expect(isRunning(inhibitor)).toBe(false));

    // The system's restart after that crash comes only once the user has said `down`.
    expect((await home.run(['down'])).stdout).toContain('stays stopped');
    expect(await home.run(['up', '--service'])).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('was stopped with `reprise down`'),
    });
    expect(home.sandbox.processes()).toEqual([]);

    expect((await home.run(['up', '--detach'])).stdout).toContain(`${home.url}/#signin=`);
    expect(log()).not.toMatch(SIGN_IN_LINK);
    await home.run(['down']);
    expect((await home.run(['service', 'uninstall'])).exitCode).toBe(0);
    expect(calls()).toMatch(/--user stop \S+\nsystemctl --user disable \S+\n$/);
    expect([...readdirSync(units), existsSync(saved)]).toEqual([false]);
  });

  it('says what to do where systemd does not run, and changes nothing', async () => {
    const home = await newHome();
    addProgram(home, 'systemctl', 'echo "Failed to connect to bus" >&2; exit 1');
    expect(await home.run(['service', 'install'])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(/Failed to connect[^]*wsl\.conf[^]*container[^]*reprise up --detach/),
    });
    expect(existsSync(home.folder)).toBe(false);
    expect(readdirSync(home.sandbox.env.HOME)).toEqual([]);
  });
});
