import { chartSpan, laneOf } from '#domain';
import type { ActivityView, Grant } from '#events';
import type { Snapshot } from '../../engine/projections/snapshot.js';

export async function readActivity(snapshot: Snapshot, grant: Grant, now: string): Promise<ActivityView> {
  const span = chartSpan(now);
  let select = snapshot.db
    .selectFrom('periods')
    .select(['workspaceId', 'standing', 'since', 'until'])
    .where('standing', 'is not', null)
    .where((period) => period('until', 'is', null).or('until', '>', span.from));
  if (grant.workspaceIds) select = select.where('workspaceId', 'in', grant.workspaceIds);
  const periods = await select.execute();

  const drawn = new Map<string, typeof periods>();
  for (const period of periods) {
    const own = drawn.get(period.workspaceId) ?? [];
    own.push(period);
    drawn.set(period.workspaceId, own);
  }
  const workspaces = await snapshot.view((state) =>
    state.each([...drawn.keys()], (id) => state.must('workspaces', id)),
  );
  return {
    ...span,
    lanes: workspaces
      .map(({ id, name }) => ({ workspaceId: id, name, ...laneOf(drawn.get(id) ?? [], now) }))
      .sort(
        (one, other) => other.seconds.working - one.seconds.working || one.name.localeCompare(other.name),
      ),
  };
}
