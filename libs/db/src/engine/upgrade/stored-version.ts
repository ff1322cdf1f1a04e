import { ExplainedError } from '#platform';
import { appliedMigrations, MIGRATIONS } from '../migrations/migrate.js';
import type { Sql } from '../postgres/schema.js';
import { fingerprintOf, type Projections } from '../projections/definitions.js';

/** How a database compares with this release. `version` is that of its projections. */
export type StoredVersion = { is: 'empty' } | { is: 'older'; version: number } | { is: 'current' };

const REFUSALS = {
  empty: 'The database is empty. Start Reprise with `reprise up`, or check REPRISE_DATABASE_URL.',
  older:
    'The database is from an older release of Reprise, and only a starting service upgrades it. ' +
    'Stop the older release and start this one with `reprise up` first, or use the older release for this.',
  newer:
    'The database was upgraded by a newer release of Reprise, and is left as it is. Run that release. ' +
    'To go back, import exports/before-upgrade-*.jsonl into an empty home or database.',
};

/** Changes nothing. A newer release's database is refused, since nothing here may use it. */
export async function storedVersion(db: Sql, projections: Projections): Promise<StoredVersion> {
  const applied = await appliedMigrations(db);
  if (applied.length === 0) return { is: 'empty' };
  if (applied.some((name) => !Object.hasOwn(MIGRATIONS, name))) throw new ExplainedError(REFUSALS.newer);
  // Release 1 stored no version.
  if (!applied.includes('0002-projections-version')) return { is: 'older', version: 1 };

  const { version, fingerprint } = await db
    .selectFrom('projectionsVersion')
    .select(['version', 'fingerprint'])
    .executeTakeFirstOrThrow();
  if (version > projections.version) throw new ExplainedError(REFUSALS.newer);
  const isCurrent =
    applied.length === Object.keys(MIGRATIONS).length &&
    version === projections.version &&
    fingerprint === fingerprintOf(projections);
  return isCurrent ? { is: 'current' } : { is: 'older', version };
}

export const refusalOf = (database: 'empty' | 'older'): ExplainedError =>
  new ExplainedError(REFUSALS[database]);
