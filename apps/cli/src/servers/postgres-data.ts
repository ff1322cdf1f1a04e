import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { ExplainedError, messageOf, type Settings } from '#platform';
import { buildFolder } from '../files/build-folder.js';
import { postgresUserPrefix } from './postgres-user.js';
import { findPostgres, type PostgresPrograms } from './programs.js';
import { serverEnvironment } from './server-process.js';

export const dataFolder = (home: string): string => join(home, 'postgres');

/** The major version that made this home's database, if it has one. */
export function majorOfData(home: string): string | undefined {
  const file = join(dataFolder(home), 'PG_VERSION');
  return existsSync(file) ? readFileSync(file, 'utf8').trim() : undefined;
}

/** The installed Postgres that can run this home. Undefined when none is installed for a new home. */
export function postgresFor(settings: Settings): PostgresPrograms | undefined {
  const installed = findPostgres(settings);
  const needed = majorOfData(settings.home);
  if (!needed) return installed[0];
  const matching = installed.find(({ major }) => major === needed);
  if (matching || !installed[0]) return matching;
  throw new ExplainedError(
    [
      `The database in ${dataFolder(settings.home)} was made by Postgres ${needed}, ` +
        `but Postgres ${installed[0].major} is installed. Nothing was changed. To recover, either:`,
      `- Install Postgres ${needed} too (apt-get install postgresql-${needed}, or brew install ` +
        `postgresql@${needed}). If Reprise does not find it, add its bin folder to PATH or REPRISE_SERVER_PATH.`,
      '- Or move that folder away, to start with an empty database. Worktrees and branches stay.',
      'To carry the data to the newer version, see "Upgrading Postgres" in docs/cli.md.',
    ].join('\n'),
  );
}

export async function createData(home: string, programs: PostgresPrograms, passwordFile: string) {
  await buildFolder(dataFolder(home), async (draft) => {
    const prefix = await postgresUserPrefix(draft);
    const run = execa({ cwd: '/', env: serverEnvironment(), extendEnv: false, detached: true });
    const options = [
      `--pgdata=${draft}`,
      '--username=reprise',
      `--pwfile=${passwordFile}`,
      '--auth=scram-sha-256',
      '--encoding=UTF8',
      '--locale=C',
      // Search folds case and finds words by this.
      `--lc-ctype=${process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8'}`,
    ];
    const withoutServer = ['--single', '-D', draft, '-c', 'exit_on_error=on', 'postgres'];
    try {
      await run`${prefix} ${programs.initdb} ${options}`;
      await run({ input: 'CREATE DATABASE reprise' })`${prefix} ${programs.postgres} ${withoutServer}`;
    } catch (error) {
      throw new ExplainedError(`Could not create the database in ${home}.\n${messageOf(error)}`);
    }
  });
}
