import { Snapshot, throughOutages, type Database } from '#db';
import { reviewerSettings, unoffered, type State } from '#domain';
import type { Request } from '#events';
import type { Broker } from './broker.js';
import { ask, queries } from './queries.js';

/** Before a reviewer's model or effort is refused as unknown, its agent is asked what it offers now. */
export async function probeReviewer(
  database: Database,
  broker: Broker,
  request: Request,
  signal: AbortSignal,
): Promise<void> {
  if (request.type !== 'ReviewRequested' && request.type !== 'LoopRequested') return;
  const { workspaceId } = request.data;
  const chosen = request.type === 'ReviewRequested' ? request.data.settings : request.data.finalReview;
  if (!chosen?.model && !chosen?.effort) return;
  const findUnoffered = (state: State) => {
    const workspace = state.get('workspaces', workspaceId);
    if (!workspace) return undefined;
    const { agent } = reviewerSettings(workspace, chosen);
    return unoffered(state.must('hosts', workspace.host), agent, chosen) && { host: workspace.host, agent };
  };
  const toProbe = await throughOutages(() => Snapshot.view(database, findUnoffered), signal);
  if (toProbe) await ask(broker, queries.probe(toProbe.host), toProbe.agent);
}
