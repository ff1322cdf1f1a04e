import { join } from 'node:path';
import { ExplainedError, lockHolder, takeLock } from '#platform';

const lockOf = (home: string) => join(home, 'locks', 'up');

const refusal = (home: string, pid: number) =>
  `Reprise is already running on ${home} (pid ${pid}). ` +
  'Run `reprise open` to sign in, or `reprise down` to stop it.';

/** The process that is in charge of this home's private servers. */
export const homeHolder = (home: string) => lockHolder(lockOf(home));

export function refuseHeldHome(home: string): void {
  const holder = homeHolder(home);
  if (holder) throw new ExplainedError(refusal(home, holder.pid));
}

export const holdHome = (home: string): void => takeLock(lockOf(home), (pid) => refusal(home, pid));
