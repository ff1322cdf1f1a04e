import { Link } from '@tanstack/react-router';
import { Fragment } from 'react';
import type { WorkspaceOverview } from '#events';
import { familiesOf, type Family } from '../crews/families';
import { TaskMeter } from '../loops/task-meter';
import { Crew } from './crew';
import { SessionItem } from './session-item';
import classes from './sidebar.module.css';
import { statusLine } from './status-line';

const GROUPS: Record<WorkspaceOverview['group'], string> = {
  needsYou: 'Needs you',
  working: 'Working',
  idle: 'Idle',
};

/** The most urgent among its members, so that a folded crew cannot hide what needs the owner. */
const groupOf = ({ workspace, crew }: Family) =>
  Object.keys(GROUPS).find((group) => [workspace, ...crew].some((member) => member.group === group));

export function WorkspaceGroups({ workspaces }: { workspaces: WorkspaceOverview[] }) {
  const families = Map.groupBy(familiesOf(workspaces), groupOf);
  return Object.entries(GROUPS).map(([group, title]) => {
    const members = families.get(group);
    if (!members) return null;
    return (
      <section key={group} aria-label={title}>
        <h2 className={classes.groupTitle}>
          {title} <span>{members.length}</span>
        </h2>
        {members.map((family) => (
          <WorkspaceItem key={family.workspace.id} {...family} />
        ))}
      </section>
    );
  });
}

function WorkspaceItem({ workspace, crew }: Family) {
  const params = { workspaceId: workspace.id };
  const unlisted = workspace.sessionCount - workspace.sessions.length;
  return (
    <div className={classes.workspace}>
      <Link to="/workspaces/$workspaceId" params={params} className={classes.workspaceLink}>
        <span className={classes.name}>{workspace.name}</span>
        <span className={classes.statusLine}>
          {workspace.loop?.enabled && <TaskMeter loop={workspace.loop} />}
          {statusLine(workspace)}
        </span>
      </Link>
      {workspace.sessions.map((session) => (
        <Fragment key={session.id}>
          <SessionItem session={session} />
          <Crew root={session} members={crew.filter(({ rootSessionId }) => rootSessionId === session.id)} />
        </Fragment>
      ))}
      {unlisted > 0 && (
        <Link to="/workspaces/$workspaceId/sessions" params={params} className={classes.more}>
          {unlisted} more
        </Link>
      )}
    </div>
  );
}
