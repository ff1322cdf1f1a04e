import { Link } from '@tanstack/react-router';
import type { SessionSummary } from '#events';
import { Age } from '../../engine/controls/age';
import { StatusIcon } from '../../core/sessions/status';
import classes from './sidebar.module.css';

/** An `aside` stands in for the session's age. */
export function SessionItem({ session, aside: given }: { session: SessionSummary; aside?: string }) {
  const aside = session.heldMessages > 0 ? `${session.heldMessages} held` : given;
  return (
    <Link to="/sessions/$sessionId" params={{ sessionId: session.id }} className={classes.session}>
      <StatusIcon session={session} />
      <span className={classes.label}>{session.title}</span>
      {aside ? <span className={classes.statusLine}>{aside}</span> : <Age time={session.activeAt} />}
    </Link>
  );
}
