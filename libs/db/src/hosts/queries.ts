import { agentViews } from '#domain';
import type { AgentView, Page } from '#events';
import type { Snapshot } from '../projections/snapshot.js';

export async function listAgents({ db, position }: Snapshot): Promise<Page<AgentView>> {
  const hosts = await db.selectFrom('hosts').selectAll().orderBy('position').execute();
  return { items: hosts.flatMap(agentViews), position };
}
