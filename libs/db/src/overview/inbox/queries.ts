import { sql } from 'kysely';
import { foldCrews, inboxOf, sessionSummaryOf, workspaceOverviewOf, type SessionRow } from '#domain';
import { maySee, type Grant, type Overview } from '#events';
import { latestResumeRun } from '../../automation/resume/queries.js';
import { listHosts, momentOf } from '../../core/hosts/heartbeats.js';
import { listAgents } from '../../core/hosts/queries.js';
import { countParked } from '../../core/parking/queries.js';
import type { Snapshot } from '../../engine/projections/snapshot.js';

const RECENT_SESSIONS = 5;

const sessionsInSight = sql<SessionRow>`
  select * from sessions where kind <> 'side' and id in (
    select id from sessions where status <> 'idle' and not (kind = 'loop' and status = 'interrupted')
    union select "sessionId" from plans where status in ('awaiting', 'running')
    union select "toSessionId" from returns where state = 'pending'
    union select "rootSessionId" from workspaces where not archived
    union select "currentSessionId" from workspaces where not archived
    union select recent.id from workspaces, lateral (
      select id from sessions where "workspaceId" = workspaces.id and kind <> 'side' order by position desc limit ${RECENT_SESSIONS}
    ) recent where not archived
  ) order by position`;

export async function readOverview(snapshot: Snapshot, grant: Grant): Promise<Overview> {
  const { db, position } = snapshot;
  const hosts = await listHosts(db);
  const live = await db
    .selectFrom('workspaces')
    .selectAll()
    .where('archived', '=', false)
    .orderBy('position')
    .execute();
  const workspaces = live.filter(({ id, jobId }) => jobId === null && maySee(grant, id));
  const jobIds = new Map(live.map(({ id, jobId }) => [id, jobId]));
  const rows = (await sessionsInSight.execute(db)).rows.filter(({ workspaceId }) =>
    maySee(grant, workspaceId),
  );
  const parkedCount = grant.role === 'owner' ? await countParked(db) : 0;
  const moment = momentOf(hosts);
  const sessions = await snapshot.view((state) =>
    state.each(rows, (session) => sessionSummaryOf(state, session, moment)),
  );
  const sessionsIn = (workspaceId: string) =>
    sessions.filter(
      (session) =>
        session.workspaceId === workspaceId ||
        (jobIds.get(session.workspaceId) === workspaceId &&
          (session.status !== 'idle' || session.liveSubagents > 0)),
    );
  const resumableIds = sessions.filter(({ resumable }) => resumable).map(({ id }) => id);
  const { now } = moment;
  const overviews = await snapshot.view((state) =>
    state.each(workspaces, (workspace) =>
      workspaceOverviewOf(state, workspace, sessionsIn(workspace.id), now),
    ),
  );
  return {
    position,
    now,
    hosts,
    lowDisks: await db
      .selectFrom('hosts')
      .select(['id as host', 'space'])
      .where('space', '<>', 'enough')
      .orderBy('position')
      .execute(),
    quotas: (await listAgents(snapshot)).items
      .filter(({ quotaUntil, quotaWarning }) => quotaUntil ?? quotaWarning)
      .map(({ id, name, host, quotaUntil, quotaWarning }) => ({ id, name, host, quotaUntil, quotaWarning })),
    workspaces: overviews,
    inbox: inboxOf(overviews),
    resumableCount: resumableIds.length,
    resumableCrewCount: (await snapshot.view((state) => foldCrews(state, resumableIds))).length,
    latestResumeRun: grant.workspaceIds ? null : await latestResumeRun(snapshot),
    parkedCount,
    needsYouCount: overviews.reduce((sum, { needs }) => sum + needs, parkedCount),
  };
}
