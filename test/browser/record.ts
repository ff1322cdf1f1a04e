import { Database, Ledger } from '#db';
import { accept } from '#domain';
import type { Outcome } from '#events';
import type { Reprise } from '../support/reprise.js';

/** Tells the log of an outcome that a test cannot bring about, as the host would. */
export async function record(reprise: Reprise, outcome: Outcome): Promise<void> {
  const database = await Database.open(reprise.postgres.url);
  await new Ledger(database).observe('host:local', () => accept([outcome])).finally(() => database.destroy());
}
