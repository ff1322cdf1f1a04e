import { useWorkspaceId } from '../workspaces/in-workspace';
import classes from './images.module.css';
import { Thumbnail } from './thumbnail';

export function SentImages({ ids }: { ids: string[] }) {
  const workspaceId = useWorkspaceId();
  return (
    <div className={classes.sent}>
      {workspaceId &&
        ids.map((id, index) => (
          <Thumbnail key={id} workspaceId={workspaceId} id={id} name={`Image ${index + 1}`} />
        ))}
    </div>
  );
}
