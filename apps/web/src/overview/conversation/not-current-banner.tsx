import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { SessionView } from '#events';
import { loopQuery } from '../../automation/loops/queries';
import { workspaceQuery } from '../../core/workspaces/queries';
import { useUnfinishedReviews } from '../../automation/reviews/use-unfinished-reviews';
import classes from './conversation.module.css';

export function NotCurrentBanner({ sessionId, session }: { sessionId: string; session: SessionView }) {
  const { workspaceId, parentSessionId } = session;
  const currentId = useQuery(workspaceQuery(workspaceId)).data?.currentSessionId;
  const loop = useQuery(loopQuery(workspaceId)).data;
  const isInReview = useUnfinishedReviews(workspaceId).some(({ id }) => id === currentId);
  if (session.kind === 'side' && parentSessionId) {
    return (
      <div className={classes.banner}>
        This is a side chat.{' '}
        <Link to="/sessions/$sessionId" params={{ sessionId: parentSessionId }}>
          Open the session that it is about
        </Link>
      </div>
    );
  }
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
      {isInReview
        ? 'The workspace’s current session is a review.'
        : 'This is not the workspace’s current session.'}{' '}
      <Link to="/sessions/$sessionId" params={{ sessionId: currentId }}>
        {isInReview ? 'Open the review' : 'Open the current one'}
      </Link>
    </div>
  );
}
