import { Link } from '@tanstack/react-router';
import type { WorkspaceOverview } from '#events';
import { Age } from '../controls/age';
import { TaskMeter } from '../loops/task-meter';
import { StatusIcon } from '../sessions/status';
import classes from './sidebar.module.css';
import { statusLine } from './status-line';

const GROUPS: Record<WorkspaceOverview['group'], string> = {
  needsYou: 'Needs you',
  working: 'Working',
  idle: 'Idle',
};

export function WorkspaceGroups({ workspaces }: { workspaces: WorkspaceOverview[] }) {
  return Object.entries(GROUPS).map(([group, title]) => {
    const members = workspaces.filter((workspace) => workspace.group === group);
    if (members.length === 0) return null;
    return (
      <section key={group} aria-label={title}>
        <h2 className={classes.groupTitle}>
          {title} <span>{members.length}</span>
        </h2>
        {members.map((workspace) => (
          <WorkspaceItem key={workspace.id} workspace={workspace} />
        ))}
      </section>
    );
  });
}

function WorkspaceItem({ workspace }: { workspace: WorkspaceOverview }) {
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
        <Link
          key={session.id}
          to="/sessions/$sessionId"
          params={{ sessionId: session.id }}
          className={classes.session}
        >
          <StatusIcon session={session} />
          <span className={classes.label}>{session.title}</span>
          <Age time={session.activeAt} />
        </Link>
      ))}
      {unlisted > 0 && (
        <Link to="/workspaces/$workspaceId/sessions" params={params} className={classes.more}>
          {unlisted} more
        </Link>
      )}
    </div>
  );
}
