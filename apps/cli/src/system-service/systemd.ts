import { homedir, userInfo } from 'node:os';
import { join } from 'node:path';
import { findProgram } from '#platform';
import {
  ask,
  RESTART_AFTER_SECONDS,
  STOP_WITHIN_SECONDS,
  tell,
  type Definition,
  type Manager,
} from './manager.js';

const withoutSpecifiers = (text: string) => text.replaceAll('%', '%%');
const quoted = (text: string) => `"${withoutSpecifiers(text).replace(/["\\]/g, '\\$&')}"`;
/** Only a command line expands variables. */
const word = (text: string) => quoted(text).replaceAll('$', () => '$$');

/** systemd refuses a program whose own path holds a quote or a backslash, so a shell starts it. */
const THROUGH_SHELL = ['/bin/sh', '-c', 'exec "$@"', 'reprise'];

const render = ({ command, environment, log }: Definition) => `# Written by \`reprise service install\`.
[Unit]
Description=Reprise
StartLimitIntervalSec=0

[Service]
ExecStart=${[...THROUGH_SHELL, ...command].map(word).join(' ')}
${Object.entries(environment)
  .map(([name, value]) => `Environment=${quoted(`${name}=${value}`)}`)
  .join('\n')}
StandardOutput=append:${withoutSpecifiers(log)}
StandardError=inherit
Restart=on-failure
RestartSec=${RESTART_AFTER_SECONDS}
# Reprise closes its agents first and its servers last, so only it gets the signal.
KillMode=mixed
TimeoutStopSec=${STOP_WITHIN_SECONDS}
# A check that runs out of memory must not take everything else with it.
OOMPolicy=continue

[Install]
WantedBy=default.target
`;

const WITHOUT_SYSTEMD = [
  'On WSL, put `systemd=true` under `[boot]` in /etc/wsl.conf, run `wsl --shutdown` in Windows, and try again.',
  'In a container, make `reprise up` its command, and give it a restart policy such as `--restart unless-stopped`.',
  'Anywhere else, `reprise up --detach` runs until the machine restarts.',
];

const user = () => String(userInfo().uid);

async function problem(): Promise<string | undefined> {
  if (!findProgram('systemctl')) return ['This system has no systemd.', ...WITHOUT_SYSTEMD].join('\n');
  const { failed, stderr } = await ask('systemctl', '--user', 'show', '--property=Version');
  if (!failed) return undefined;
  return [
    `Cannot reach your user’s systemd: ${stderr}`,
    `After \`su\` or \`sudo\`, run \`sudo loginctl enable-linger ${user()}\` and \`export XDG_RUNTIME_DIR=/run/user/${user()}\`, and try again.`,
    ...WITHOUT_SYSTEMD,
  ].join('\n');
}

/** Without lingering, a user's services run only while that user is logged in. */
async function linger(): Promise<string> {
  const lingers =
    (await ask('loginctl', 'show-user', user(), '--property=Linger')).stdout === 'Linger=yes' ||
    !(await ask('loginctl', '--no-ask-password', 'enable-linger', user())).failed;
  return lingers
    ? 'It starts when the machine does, and goes on after you log out.'
    : `It runs only while you are logged in, until you run \`sudo loginctl enable-linger ${user()}\`.`;
}

export function systemd(name: string): Manager {
  const unit = `${name}.service`;
  const file = join(homedir(), '.config', 'systemd', 'user', unit);
  const systemctl = (...args: string[]) => tell('systemctl', '--user', ...args);
  return {
    file,
    render,
    problem,
    async enable() {
      // By its path, since systemd looks elsewhere if it was started with XDG_CONFIG_HOME.
      await systemctl('enable', file);
      await systemctl('daemon-reload');
      return linger();
    },
    disable: () => systemctl('disable', unit),
    start: () => systemctl('start', unit),
    stop: () => systemctl('stop', unit),
  };
}
