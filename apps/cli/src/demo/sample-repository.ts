import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { buildFolder } from '../files/build-folder.js';
import { SAMPLE_FILES } from './sample-project.js';

// The user's own git settings could ask for a signature or run a hook.
const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };
const AUTHOR = ['-c', 'user.name=Reprise demo', '-c', 'user.email=demo@example.invalid'];

export async function ensureSampleRepository(folder: string): Promise<void> {
  if (existsSync(folder)) return;
  await buildFolder(folder, async (draft) => {
    for (const [path, text] of SAMPLE_FILES) {
      mkdirSync(dirname(join(draft, path)), { recursive: true });
      writeFileSync(join(draft, path), text);
    }
    const git = execa({ cwd: draft, env, extendEnv: false });
    await git`git init --initial-branch=main`;
    await git`git add .`;
    await git`git ${AUTHOR} commit --message ${'Add the checkout arithmetic'}`;
  });
}
