import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { newHome } from '../cli/home.js';
import { copyProject } from './clone.js';
import { runJob, userNpm } from './package.js';

describe('the npm package, installed in an empty folder', () => {
  it('builds itself from a git URL unless the install is global, and runs a job', async () => {
    const home = await newHome();
    const npm = await userNpm(home);
    const clone = await copyProject(home);
    const git = execa({ cwd: clone, env: home.sandbox.env, extendEnv: false });
    await git`git init`;
    await git`git add .`;
    await git`git -c user.name=Test -c user.email=test@example.com commit -m Release`;
    const remote = join(home.sandbox.root, 'reprise.git');
    await git`git clone --bare . ${remote}`;

    const folder = home.sandbox.folder();
    const url = `git+${pathToFileURL(remote).href}`;
    await expect(npm(folder, 'install', '--global', '--prefix', home.sandbox.folder(), url)).rejects.toThrow(
      'Run `npm pack` in a clone',
    );
    await npm(folder, 'install', '--prefix', folder, url);
    expect(await runJob(home, folder)).toMatchObject({
      loop: { state: 'completed' },
      proof: { passed: true },
    });
  });
});
