import { homedir, userInfo } from 'node:os';
import { join } from 'node:path';
import { ExplainedError } from '#platform';
import { waitFor } from '../processes/wait-for.js';
import {
  ask,
  RESTART_AFTER_SECONDS,
  STOP_WITHIN_SECONDS,
  tell,
  type Definition,
  type Manager,
} from './manager.js';

const escaped = (text: string) =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
const string = (text: string) => `<string>${escaped(text)}</string>`;

const plist = (
  label: string,
  { command, environment, log }: Definition,
) => `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${string(label)}
  <key>ProgramArguments</key>
  <array>
    ${command.map(string).join('\n    ')}
  </array>
  <key>EnvironmentVariables</key>
  <dict>
    ${Object.entries(environment)
      .map(([name, value]) => `<key>${name}</key>${string(value)}`)
      .join('\n    ')}
  </dict>
  <key>StandardOutPath</key>${string(log)}
  <key>StandardErrorPath</key>${string(log)}
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>ThrottleInterval</key><integer>${RESTART_AFTER_SECONDS}</integer>
  <key>ExitTimeOut</key><integer>${STOP_WITHIN_SECONDS}</integer>
  <!-- Any other type throttles the CPU and the disk of agents and checks. -->
  <key>ProcessType</key><string>Interactive</string>
</dict>
</plist>
`;

/** An agent of the desktop's login, since only there can coding agents read their logins from the keychain. */
export function launchd(name: string): Manager {
  const label = `local.${name}`;
  const file = join(homedir(), 'Library', 'LaunchAgents', `${label}.plist`);
  const domain = `gui/${userInfo().uid}`;
  const target = `${domain}/${label}`;
  const isLoaded = async (what: string) => !(await ask('launchctl', 'print', what)).failed;
  return {
    file,
    render: (definition) => plist(label, definition),
    problem: async () =>
      (await isLoaded(domain))
        ? undefined
        : 'You are not logged in at this Mac’s desktop. Log in there and try again, or use `reprise up --detach`, which runs until the Mac restarts.',
    async enable() {
      await tell('launchctl', 'enable', target);
      return 'It starts when you log in. macOS stops it when you log out, so lock the screen instead.';
    },
    // launchd loads whatever is in the folder, so removing the file is all that it takes.
    disable: () => Promise.resolve(),
    start: async () =>
      (await isLoaded(target))
        ? tell('launchctl', 'kickstart', target)
        : tell('launchctl', 'bootstrap', domain, file),
    async stop() {
      if (!(await isLoaded(target))) return;
      // It may answer, even with an error, while the job is still stopping.
      const { all } = await ask('launchctl', 'bootout', target);
      if (!(await waitFor(async () => !(await isLoaded(target)), STOP_WITHIN_SECONDS * 1000)))
        throw new ExplainedError(`launchd did not unload ${target}. ${all}`);
    },
  };
}
