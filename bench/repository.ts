import { execa } from 'execa';
import type { Home } from './home.js';

export const shell = (home: Home, cwd: string, command: string) =>
  execa('sh', ['-c', command], { cwd, env: home.env, extendEnv: false });

/** A repository with one commit, of what the command makes. */
export async function repositoryIn(home: Home, fill: string): Promise<string> {
  const path = home.folder();
  const init = 'git init -q && git config user.name Bench && git config user.email bench@example.com';
  await shell(home, path, `${init} && ${fill} && git add . && git -c gc.auto=0 commit -qm Start`);
  return path;
}
