import { userInfo } from 'node:os';
import { describe, expect, it } from 'vitest';
import { standIns } from '../../../../test/support/stand-ins.js';
import { definitionOf } from './definition.js';
import { launchd } from './launchd.js';
import { systemd } from './systemd.js';
import { carriedVariables, signInsLeftOut } from './variables.js';

const ODD = String.raw`/a b/100%h/$HOME&<"\>`;
const definition = { command: [ODD, 'up'], environment: { REPRISE_HOME: ODD }, log: `${ODD}/log` };
const { uid } = userInfo();

describe('systemd', () => {
  it('quotes each line by its own rules', () => {
    expect(systemd('reprise').render(definition).split('\n')).toEqual(
      expect.arrayContaining([
        String.raw`ExecStart="/bin/sh" "-c" "exec \"$$@\"" "reprise" "/a b/100%%h/$$HOME&<\"\\>" "up"`,
        String.raw`Environment="REPRISE_HOME=/a b/100%%h/$HOME&<\"\\>"`,
        String.raw`StandardOutput=append:/a b/100%%h/$HOME&<"\>/log`,
      ]),
    );
  });

  it('gives the command for lingering if that is refused', async () => {
    standIns({ systemctl: '', loginctl: 'exit 1' });
    expect(await systemd('reprise').enable()).toContain(`sudo loginctl enable-linger ${uid}`);
  });

  it('asks for no lingering that is already on', async () => {
    const { calls } = standIns({ systemctl: '', loginctl: 'echo Linger=yes' });
    expect(await systemd('reprise').enable()).toContain('after you log out');
    expect(calls().join()).not.toContain('enable-linger');
  });

  it('passes on a refusal', async () => {
    standIns({ systemctl: 'echo "Unit is masked." >&2; exit 1' });
    await expect(systemd('reprise').start()).rejects.toThrow(
      'start reprise.service` failed: Unit is masked.',
    );
  });

  it('says what to do where there is none', async () => {
    standIns({});
    expect(await systemd('reprise').problem()).toMatch(/no systemd[^]*reprise up --detach/);
  });
});

describe('launchd', () => {
  it('escapes XML', () => {
    expect(launchd('reprise').render(definition)).toContain(
      String.raw`<key>REPRISE_HOME</key><string>/a b/100%h/$HOME&amp;&lt;"\&gt;</string>`,
    );
  });

  it('loads a job that is not loaded, starts one that is, and unloads it once', async () => {
    const { calls } = standIns({
      launchctl: 'case $1 in print) test -s job;; bootstrap) echo 1 > job;; bootout) : > job; exit 36;; esac',
    });
    const manager = launchd('reprise');
    for (const step of ['enable', 'start', 'start', 'stop', 'stop']) await manager[step]();
    expect(calls().filter((call) => !call.includes(' print '))).toEqual([
      `launchctl enable gui/${uid}/local.reprise`,
      `launchctl bootstrap gui/${uid} ${manager.file}`,
      `launchctl kickstart gui/${uid}/local.reprise`,
      `launchctl bootout gui/${uid}/local.reprise`,
    ]);
  });

  it('says what to do with no login at the desktop', async () => {
    standIns({ launchctl: 'exit 125' });
    expect(await launchd('reprise').problem()).toContain('Log in there');
  });
});

describe('a service’s variables', () => {
  it('are those in use, under the shell’s, without any that is empty or was not asked for', () => {
    const inUse = { REPRISE_PORT: '1', REPRISE_URL: 'https://a.test', REPRISE_HOST: 'a', KEPT: 'old' };
    const shell = { REPRISE_PORT: '2', REPRISE_URL: '', KEPT: 'new', ASKED: 'a', GH_TOKEN: 'b', TERM: 'c' };
    const carried = carriedVariables(inUse, shell, ['ASKED']);
    expect(carried).toEqual({ REPRISE_PORT: '2', REPRISE_HOST: 'a', KEPT: 'new', ASKED: 'a' });
    expect(signInsLeftOut(carried, shell)).toEqual(['GH_TOKEN']);
  });

  it('leave relative folders out of PATH, and cannot add a line to the definition', () => {
    expect(definitionOf('/home', { PATH: '.:/a:bin:/a' }).environment.PATH).toMatch(/^\/a:\/[^:]+$/);
    expect(() => definitionOf('/two\nlines', {})).toThrow('control character');
  });
});
