import { existsSync } from 'node:fs';
import { execa } from 'execa';
import { adapterFolder, type AgentProfile } from '#agents';
import { ExplainedError, withoutSettings } from '#platform';
import { buildFolder } from '../build-folder.js';

type WithAdapter = AgentProfile & Required<Pick<AgentProfile, 'adapter'>>;

export const hasAdapter = (profile: AgentProfile): profile is WithAdapter => profile.adapter !== undefined;

export async function installAdapter(home: string, profile: WithAdapter): Promise<void> {
  const folder = adapterFolder(home, profile);
  const pinned = `${profile.adapter.package}@${profile.adapter.version}`;
  if (existsSync(folder)) return console.log(`${pinned} is already installed, in ${folder}`);

  console.error(`Installing ${pinned} with npm. This can take a minute…`);
  await buildFolder(folder, async (draft) => {
    // The agent's own program is an optional dependency, one for each platform.
    const options = ['--save-exact', '--include=optional', '--no-engine-strict', '--no-audit', '--no-fund'];
    const npm = await execa('npm', ['install', '--prefix', draft, ...options, '--loglevel=error', pinned], {
      cwd: draft,
      env: withoutSettings(),
      extendEnv: false,
      stdio: ['ignore', 2, 2],
      reject: false,
    });
    if (npm.failed) throw new ExplainedError(`Could not install ${pinned}. ${npm.shortMessage}`);
  });
  console.log(`${profile.name} is installed, in ${folder}`);
  if (profile.login) console.log(`It uses your own login. If you have none yet: ${profile.login}`);
}
