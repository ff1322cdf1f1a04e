import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { loopQuery, workspaceQuery } from '../api/queries';
import classes from './conversation.module.css';

export function NotCurrentBanner({ sessionId, workspaceId }: { sessionId: string; workspaceId: string }) {
  const currentId = useQuery(workspaceQuery(workspaceId)).data?.currentSessionId;
  const loop = useQuery(loopQuery(workspaceId)).data;
  if (loop?.enabled) {
    if (loop.sessionId === sessionId) return null;
    return (
      <div className={classes.banner}>
        This is not the loop’s current session.{' '}
        <Link to="/workspaces/$workspaceId" params={{ workspaceId }} search>
          Follow the loop
        </Link>
      </div>
    );
  }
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
