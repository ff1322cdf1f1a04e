import { CloseButton } from '@mantine/core';
import { named } from '../../engine/controls/named';
import classes from './images.module.css';
import { Placeholder, Thumbnail } from './thumbnail';
import type { Images } from './use-images';

export function AttachedImages({ images: { workspaceId, ids, isUploading, remove } }: { images: Images }) {
  return (
    <div role="group" aria-label="Attached images" className={classes.attached}>
      {ids.map((id, index) => (
        <div key={id} className={classes.removable}>
          <Thumbnail workspaceId={workspaceId} id={id} name={`Image ${index + 1}`} />
          <CloseButton
            {...named(`Remove image ${index + 1}`)}
            size={20}
            iconSize={12}
            className={classes.remove}
            onClick={() => remove([id])}
          />
        </div>
      ))}
      {isUploading && <Placeholder label="Uploading" />}
    </div>
  );
}
