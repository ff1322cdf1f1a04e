import { chartSpan, laneOf } from '#domain';
import type { ActivityView, Grant } from '#events';
import type { Snapshot } from '../../engine/projections/snapshot.js';

export async function readActivity(snapshot: Snapshot, grant: Grant, now: string): Promise<ActivityView> {
  const span = chartSpan(now);
  let select = snapshot.db
    .selectFrom('spells')
    .select(['workspaceId', 'standing', 'since', 'until'])
    .where('standing', 'is not', null)
    .where((spell) => spell('until', 'is', null).or('until', '>', span.from));
  if (grant.workspaceIds) select = select.where('workspaceId', 'in', grant.workspaceIds);
  const spells = await select.execute();

  const drawn = new Map<string, typeof spells>();
  for (const spell of spells) {
    const own = drawn.get(spell.workspaceId) ?? [];
    own.push(spell);
    drawn.set(spell.workspaceId, own);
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
