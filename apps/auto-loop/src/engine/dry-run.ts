import type { Context } from '#domain';
import { AUTO_LOOP } from '#events';

/** For asking a rule whether it has anything to do, without the log's lock. Its outcomes are thrown away. */
export const dryRun = (): Context => ({
  now: new Date().toISOString(),
  actor: AUTO_LOOP,
  newId: () => 'unused',
});
