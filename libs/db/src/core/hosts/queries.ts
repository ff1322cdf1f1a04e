import { agentViews } from '#domain';
import { DEFAULT_HOST, type AgentView, type Page } from '#events';
import type { Sql } from '../../engine/postgres/schema.js';
import type { Snapshot } from '../../engine/projections/snapshot.js';

export async function listAgents(snapshot: Snapshot): Promise<Page<AgentView>> {
  const now = new Date().toISOString();
  const items = await snapshot.view((state) =>
    state.each(state.find('hosts', {}), (host) => agentViews(state, host, now)),
  );
  return { items: items.flat(), position: snapshot.position };
}

/** The host meant when none is named: `local`, or in an install without one, the first that started. */
export async function defaultHost(db: Sql): Promise<string> {
  const hosts = await db.selectFrom('hosts').select('id').orderBy('position').execute();
  return (hosts.find(({ id }) => id === DEFAULT_HOST) ?? hosts[0])?.id ?? DEFAULT_HOST;
}
