import { existsSync } from 'node:fs';
import { execa } from 'execa';
import { findProgram, withoutSettings } from '#platform';
import { isInteractive } from '../terminal/terminal.js';
import type { Requirement } from './requirements.js';

interface PackageManager {
  /** What the user would type. */
  command(wanted: Requirement[]): string;
  isPermitted(): Promise<boolean>;
  install(wanted: Requirement[]): Promise<void>;
}

const isRoot = process.getuid?.() === 0;
const sudo = isRoot ? [] : ['sudo'];

// Whether a step worked is judged afterwards, by looking for the programs.
const run = execa({ stdio: ['inherit', 2, 2], env: withoutSettings(), extendEnv: false, reject: false });

const apt: PackageManager = {
  command: (wanted) => [...sudo, 'apt-get install', ...wanted.map((each) => each.apt)].join(' '),
  async isPermitted() {
    if (isRoot) return true;
    if (!findProgram('sudo')) return false;
    return isInteractive() || !(await execa({ reject: false })`sudo --non-interactive true`).failed;
  },
  async install(wanted) {
    // Debian starts a server's system service as it installs it, and at every boot. Reprise runs its own.
    const aptGet = [...sudo, 'env', 'DEBIAN_FRONTEND=noninteractive', 'SYSTEMD_OFFLINE=1', 'apt-get', '-q'];
    const options = ['--yes', '--no-install-recommends', '--no-remove', '-o', 'DPkg::Lock::Timeout=120'];
    await run`${aptGet} update`;
    const { failed } = await run`${aptGet} install ${options} ${wanted.map((each) => each.apt)}`;
    const services = wanted.flatMap(({ service }) => service ?? []);
    if (!failed && services.length > 0 && existsSync('/run/systemd/system'))
      await run`${sudo} systemctl disable --now ${services}`;
  },
};

const brew: PackageManager = {
  command: (wanted) => ['brew install', ...wanted.map((each) => each.brew)].join(' '),
  isPermitted: async () => !isRoot,
  async install(wanted) {
    await run`brew install ${wanted.map((each) => each.brew)}`;
  },
};

export function findPackageManager(): PackageManager | undefined {
  if (findProgram('apt-get')) return apt;
  return findProgram('brew') ? brew : undefined;
}
