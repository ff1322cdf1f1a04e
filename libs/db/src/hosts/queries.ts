import { agentViews } from '#domain';
import { DEFAULT_HOST, type AgentView, type Page } from '#events';
import type { Snapshot } from '../projections/snapshot.js';
import type { Sql } from '../schema.js';

export async function listAgents({ db, position }: Snapshot): Promise<Page<AgentView>> {
  const hosts = await db.selectFrom('hosts').selectAll().orderBy('position').execute();
  return { items: hosts.flatMap(agentViews), position };
}

/** The host meant when none is named: `local`, or in an install without one, the first that started. */
export async function defaultHost(db: Sql): Promise<string> {
  const hosts = await db.selectFrom('hosts').select('id').orderBy('position').execute();
  return (hosts.find(({ id }) => id === DEFAULT_HOST) ?? hosts[0])?.id ?? DEFAULT_HOST;
}
