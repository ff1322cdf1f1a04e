import { sql } from 'kysely';
import type { NewsRow } from '#domain';
import { newsKind, type Grant, type NewsQuery, type NewsView, type WorkspaceNews } from '#events';
import type { Snapshot } from '../../engine/projections/snapshot.js';

const DAY_MS = 86_400_000;
const LONGEST_MS = 7 * DAY_MS;

/** The latest row of one kind in one workspace, with the sums of them all. */
type Tally = NewsRow & { name: string; count: number };

export async function readNews(
  { db }: Snapshot,
  query: NewsQuery,
  { workspaceIds }: Grant,
  now: string,
): Promise<NewsView> {
  const asked = query.since === undefined ? Date.parse(now) - DAY_MS : Date.parse(query.since);
  const since = new Date(
    Math.min(Date.parse(now), Math.max(asked, Date.parse(now) - LONGEST_MS)),
  ).toISOString();
  const { rows } = await sql<Tally>`
    select latest.*, (select name from workspaces where id = "workspaceId") from (
      select distinct on ("workspaceId", kind) "workspaceId", kind, position, time, subject, "sessionId", detail,
        count(*) over alike, sum(tokens) over alike as tokens, sum("costUsd") over alike as "costUsd"
      from news where time > ${since} ${workspaceIds ? sql`and "workspaceId" = any(${workspaceIds})` : sql``}
      window alike as (partition by "workspaceId", kind)
      order by "workspaceId", kind, position desc
    ) latest
    order by array_position(${newsKind.options}::text[], kind), position desc`.execute(db);

  const workspaces = new Map<string, WorkspaceNews>();
  for (const { workspaceId, name, kind, time, count, subject, sessionId, detail, tokens, costUsd } of rows) {
    const usage = { tokens: 0, costUsd: 0 };
    const news = workspaces.get(workspaceId) ?? { workspaceId, name, latestAt: time, items: [], usage };
    if (time > news.latestAt) news.latestAt = time;
    if (kind === 'spent') news.usage = { tokens, costUsd };
    else news.items.push({ kind, count, subject, sessionId, detail });
    workspaces.set(workspaceId, news);
  }
  return { since, workspaces: [...workspaces.values()] };
}
