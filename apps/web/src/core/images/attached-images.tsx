import { CloseButton } from '@mantine/core';
import { named } from '../../engine/controls/named';
import classes from './images.module.css';
import { RefusedFiles } from './refused-files';
import { Placeholder, Thumbnail } from './thumbnail';
import type { Images } from './use-images';

export function AttachedImages({ images }: { images: Images }) {
  const { workspaceId, ids, isUploading, refused, remove, dismiss } = images;
  return (
    <div role="group" aria-label="Attached images" className={classes.attached}>
      {ids.map((id, index) => (
        <div key={id} className={classes.removable}>
          <Thumbnail workspaceId={workspaceId} id={id} name={`Image ${index + 1}`} />
          <CloseButton
            {...named(`Remove image ${index + 1}`)}
            size={20}
            iconSize={12}
            data-small
            className={classes.remove}
            onClick={() => remove([id])}
          />
        </div>
      ))}
      {refused.length > 0 && <RefusedFiles files={refused} onDismiss={dismiss} />}
      {isUploading && <Placeholder label="Uploading" />}
    </div>
  );
}
