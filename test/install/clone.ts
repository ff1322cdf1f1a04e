import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { watch, type Home } from '../cli/home.js';

const PROJECT = fileURLToPath(new URL('../..', import.meta.url));
const NOBODY = 65_534;

export const isRoot = process.getuid?.() === 0;

/** How this machine reaches the registries. Nothing else of the tester's environment is passed on. */
export async function registryAccess() {
  const passedOn = /^(https?_proxy|no_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR))$/i;
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => passedOn.test(name))),
    npm_config_registry: (await execa`npm config get registry`).stdout,
  };
}

/** Runs a command as somebody who is not root, and gives them the sandbox. */
export async function asOrdinaryUser(home: Home): Promise<string[]> {
  if (!isRoot) return [];
  await execa`chown -R -h ${NOBODY}:${NOBODY} ${home.sandbox.root}`;
  return ['setpriv', `--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups'];
}

/** Runs a command on a throwaway view of this machine, from which nats-server is uninstalled. */
export const withoutNats = (home: Home): string[] => [
  'unshare',
  '--mount',
  '--propagation=private',
  'sh',
  fileURLToPath(new URL('without-nats.sh', import.meta.url)),
  home.sandbox.folder(),
];

/** The project's files as a clone has them: nothing installed and nothing built. */
export async function copyProject(home: Home): Promise<string> {
  const folder = join(home.sandbox.root, 'my clone');
  const { stdout } = await execa({ cwd: PROJECT })`git ls-files -z --cached --others --exclude-standard`;
  for (const file of stdout.split('\0').filter((name) => name && existsSync(join(PROJECT, name))))
    cpSync(join(PROJECT, file), join(folder, file));
  return folder;
}

export async function freshClone(home: Home) {
  const folder = await copyProject(home);
  const npm = (await execa`which npm`).stdout;
  const env = { ...home.env, ...home.upEnv, ...(await registryAccess()), NODE_ENV: 'production' };
  const options = {
    cwd: folder,
    env,
    extendEnv: false,
    stdin: 'ignore',
    forceKillAfterDelay: false,
    reject: false,
    all: true,
  } as const;
  return {
    folder,
    npmStart: (prefix: string[], ...args: string[]) =>
      watch(execa(options)`${[...prefix, npm]} start -- ${args}`),
  };
}
