import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execaSync } from 'execa';
import { findProgram, pathFolders, type Settings } from '#platform';

const HOMEBREW = ['/opt/homebrew', '/usr/local', '/home/linuxbrew/.linuxbrew'];

/** The bin folders of a package that is installed once for each version, newest first. */
const versionedFolders = (parent: string, name: RegExp): string[] =>
  (existsSync(parent) ? readdirSync(parent) : [])
    .filter((entry) => name.test(entry))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((entry) => join(parent, entry, 'bin'));

function serverFolders({ serverPath }: Pick<Settings, 'serverPath'>): string[] {
  if (serverPath) return pathFolders(serverPath);
  return [
    ...pathFolders(),
    '/usr/local/sbin',
    '/usr/sbin',
    ...HOMEBREW.map((prefix) => join(prefix, 'bin')),
    ...versionedFolders('/usr/lib/postgresql', /^\d+$/),
    ...versionedFolders('/usr', /^pgsql-\d+$/),
    ...HOMEBREW.flatMap((prefix) => versionedFolders(join(prefix, 'opt'), /^postgresql(@\d+)?$/)),
    ...versionedFolders('/Applications/Postgres.app/Contents/Versions', /^\d+$/),
  ];
}

export const findNats = (settings: Settings): string | undefined =>
  findProgram('nats-server', serverFolders(settings));

export interface PostgresPrograms {
  postgres: string;
  initdb: string;
  major: string;
}

/** Every installed Postgres, the preferred one first. */
export function findPostgres(settings: Settings): PostgresPrograms[] {
  const programs = serverFolders(settings).flatMap((folder) => findProgram('postgres', [folder]) ?? []);
  return [...new Set(programs.map((program) => realpathSync(program)))].flatMap((postgres) => {
    const initdb = findProgram('initdb', [dirname(postgres)]);
    const major = /\d+/.exec(execaSync(postgres, ['--version'], { reject: false }).stdout)?.[0];
    return initdb && major ? [{ postgres, initdb, major }] : [];
  });
}
