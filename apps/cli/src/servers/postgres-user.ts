import { statSync } from 'node:fs';
import { execa } from 'execa';
import { ExplainedError } from '#platform';

const NOBODY = 65_534;

const USER_NAMESPACE = ['unshare', '--user', `--map-user=${NOBODY}`, `--map-group=${NOBODY}`];

const switchTo = (uid: number, gid: number) => [
  'setpriv',
  `--reuid=${uid}`,
  `--regid=${gid}`,
  '--clear-groups',
  '--inh-caps=+dac_override',
  '--ambient-caps=+dac_override',
];

const reaches = async (prefix: string[], folder: string) =>
  !(await execa({ reject: false })`${prefix} ls ${folder}`).failed;

/**
 * The words to put before a Postgres command that works in this folder. Postgres refuses root, and a
 * plain change of user could not pass a private parent folder. In a user namespace root only looks like
 * somebody else; failing that, the folder's owner is given the right to pass.
 */
export async function postgresUserPrefix(folder: string): Promise<string[]> {
  if (process.getuid?.() !== 0) return [];
  const { uid, gid } = statSync(folder);
  if (uid === 0 && (await reaches(USER_NAMESPACE, folder))) return USER_NAMESPACE;

  const prefix = uid === 0 ? switchTo(NOBODY, NOBODY) : switchTo(uid, gid);
  if (!(await reaches(prefix, folder)))
    throw new ExplainedError(
      'Postgres does not run as root, and neither unshare nor setpriv can change the user here. ' +
        'Run Reprise as an ordinary user, or set REPRISE_DATABASE_URL.',
    );
  if (uid === 0) await execa`chown -R ${NOBODY}:${NOBODY} ${folder}`;
  return prefix;
}
