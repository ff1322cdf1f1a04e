import { Link } from '@tanstack/react-router';
import classes from './conversation.module.css';

export function NotCurrentBanner({ sessionId, currentId }: { sessionId: string; currentId?: string | null }) {
  if (!currentId || currentId === sessionId) return null;
  return (
    <div className={classes.banner}>
      This is not the workspace’s current session.{' '}
      <Link to="/sessions/$sessionId" params={{ sessionId: currentId }}>
        Open the current one
      </Link>
    </div>
  );
}
