import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { adapterFolder, loginAdvice, type AgentProfile } from '#agents';
import { ExplainedError, withoutSettings } from '#platform';
import { buildFolder } from '../files/build-folder.js';
import { showGrowth } from './folder-growth.js';

type WithAdapter = AgentProfile & Required<Pick<AgentProfile, 'adapter'>>;

export const hasAdapter = (profile: AgentProfile): profile is WithAdapter => profile.adapter !== undefined;

export async function installAdapter(home: string, profile: WithAdapter): Promise<void> {
  const folder = adapterFolder(home, profile);
  const pinned = `${profile.adapter.package}@${profile.adapter.version}`;
  if (existsSync(folder)) return console.log(`${pinned} is already installed, in ${folder}`);

  console.error(`Installing ${pinned} with npm. This can take a minute…`);
  await buildFolder(folder, async (draft) => {
    async function run(command: string, args: string[], env: NodeJS.ProcessEnv): Promise<void> {
      const step = await execa(command, args, {
        cwd: draft,
        env,
        extendEnv: false,
        stdio: ['ignore', 2, 2],
        reject: false,
      });
      if (step.failed) throw new ExplainedError(`Could not install ${pinned}. ${step.shortMessage}`);
    }

    const { package: name, installScript } = profile.adapter;
    // The agent's own program is an optional dependency, one for each platform.
    const options = ['--save-exact', '--include=optional', '--no-engine-strict', '--no-audit', '--no-fund'];
    if (installScript) options.push('--ignore-scripts');
    const args = ['install', '--prefix', draft, ...options, '--no-progress', '--loglevel=error', pinned];
    await showGrowth(draft, run('npm', args, withoutSettings()));
    // The script tries the program out, which needs none of the user's settings or keys.
    const bare = { PATH: process.env.PATH, HOME: draft };
    if (installScript) await run(process.execPath, [join('node_modules', name, installScript)], bare);
  });
  console.log(`${profile.name} is installed, in ${folder}`);
  if (profile.login)
    console.log(`It uses your own login. If you have none yet: ${loginAdvice(home, profile)}`);
}
