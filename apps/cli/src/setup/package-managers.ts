import { existsSync } from 'node:fs';
import { execa, execaSync } from 'execa';
import { findProgram, withoutSettings } from '#platform';
import { isInteractive } from '../terminal/terminal.js';
import type { Requirement } from './requirements.js';

interface PackageManager {
  /** False only if it is known to have no such package. */
  mayHave(wanted: Requirement): boolean;
  /** What the user would type. */
  command(wanted: Requirement[]): string;
  /** Without it, the command is only shown. */
  installer?: { isPermitted(): Promise<boolean>; install(wanted: Requirement[]): Promise<void> };
}

const isRoot = process.getuid?.() === 0;
const sudo = isRoot ? [] : ['sudo'];

// Whether a step worked is judged afterwards, by looking for the programs.
const run = execa({ stdio: ['inherit', 2, 2], env: withoutSettings(), extendEnv: false, reject: false });
const look = execaSync({ stdin: 'ignore', reject: false });

/** Before the first `apt-get update`, apt has no lists and so knows no package. */
const aptMayHave = ({ apt: name }: Requirement) =>
  !look`apt-get indextargets`.stdout || Boolean(look`apt-cache show ${name}`.stdout);

const apt: PackageManager = {
  mayHave: aptMayHave,
  command: (wanted) => [...sudo, 'apt-get install', ...wanted.map((each) => each.apt)].join(' '),
  installer: {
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
      // One unknown package would keep apt from installing the others.
      const known = wanted.filter(aptMayHave);
      if (known.length === 0) return;
      const { failed } = await run`${aptGet} install ${options} ${known.map((each) => each.apt)}`;
      const services = known.flatMap(({ service }) => service ?? []);
      if (!failed && services.length > 0 && existsSync('/run/systemd/system'))
        await run`${sudo} systemctl disable --now ${services}`;
    },
  },
};

const brew: PackageManager = {
  mayHave: () => true,
  command: (wanted) => ['brew install', ...wanted.map((each) => each.brew)].join(' '),
  installer: {
    isPermitted: async () => !isRoot,
    async install(wanted) {
      await run`brew install ${wanted.map((each) => each.brew)}`;
    },
  },
};

const shownOnly = (name: 'dnf' | 'pacman', words: string): PackageManager => ({
  mayHave: (wanted) => wanted[name] !== null,
  command: (wanted) => [...sudo, name, words, ...wanted.map((each) => each[name] ?? each.apt)].join(' '),
});

const BY_PROGRAM = {
  'apt-get': apt,
  brew,
  dnf: shownOnly('dnf', 'install'),
  pacman: shownOnly('pacman', '-S'),
};

export const findPackageManager = (): PackageManager | undefined =>
  Object.entries(BY_PROGRAM).find(([program]) => findProgram(program))?.[1];
