import { findProgram, type Settings } from '#platform';
import { majorOfData, postgresFor } from '../servers/postgres-data.js';
import { findNats } from '../servers/programs.js';

/** A program that Reprise needs, and the package that has it. */
export interface Requirement {
  name: string;
  find(): string | undefined;
  apt: string;
  brew: string;
  /** By default apt's name. Null if no package is known. */
  dnf?: string | null;
  pacman?: string | null;
  /** How to get it without a package. */
  elsewhere?: string;
  /** The system service that its Debian package brings along. */
  service?: string;
  /** The setting that makes it unnecessary. */
  alternative?: string;
  /** The only folders in which it is looked for. Installing a package would not put it there. */
  confinedTo?: string;
}

export function postgres(settings: Settings): Requirement {
  const major = majorOfData(settings.home);
  return {
    name: 'Postgres',
    find: () => postgresFor(settings)?.postgres,
    apt: major ? `postgresql-${major}` : 'postgresql',
    brew: `postgresql@${major ?? 17}`,
    dnf: 'postgresql-server',
    pacman: 'postgresql',
    elsewhere: `get ${major ? `version ${major}` : 'it'} from https://www.postgresql.org/download/`,
    service: 'postgresql',
    alternative: 'REPRISE_DATABASE_URL',
    confinedTo: settings.serverPath,
  };
}

export const nats = (settings: Settings): Requirement => ({
  name: 'nats-server',
  find: () => findNats(settings),
  apt: 'nats-server',
  brew: 'nats-server',
  pacman: null,
  elsewhere:
    'run: curl -fsSL https://binaries.nats.dev/nats-io/nats-server/v2@v2.11.6 | sh && sudo mv nats-server /usr/local/bin/',
  service: 'nats-server',
  alternative: 'REPRISE_NATS_URL',
  confinedTo: settings.serverPath,
});

export const git: Requirement = { name: 'git', find: () => findProgram('git'), apt: 'git', brew: 'git' };

const program = (name: string, from: string): Requirement => ({
  name: from,
  find: () => findProgram(name),
  apt: from,
  brew: from,
});

/** Only a sandbox with `allowedDomains` needs it. */
export const socat = program('socat', 'socat');
export const bubblewrap = program('bwrap', 'bubblewrap');

export const sandboxRequirements = (): Requirement[] =>
  process.platform === 'linux' ? [bubblewrap, socat] : [];

export const serverRequirements = (settings: Settings): Requirement[] => [
  ...(settings.databaseUrl ? [] : [postgres(settings)]),
  ...(settings.natsUrl ? [] : [nats(settings)]),
];
