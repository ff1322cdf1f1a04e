import { Loader, UnstyledButton } from '@mantine/core';
import { IconPhotoOff } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useCallback, useState } from 'react';
import { download } from '../../engine/api/request';
import { Dialog } from '../../engine/controls/dialog';
import { named } from '../../engine/controls/named';
import classes from './images.module.css';

function Picture({ blob, name, onError }: { blob: Blob; name: string; onError?: () => void }) {
  const show = useCallback(
    (image: HTMLImageElement) => {
      const url = URL.createObjectURL(blob);
      image.src = url;
      return () => URL.revokeObjectURL(url);
    },
    [blob],
  );
  return <img ref={show} alt={name} onError={onError} />;
}

/** An upload, which opens at full size. It needs the token, which an `img` cannot send. */
export function Thumbnail({ workspaceId, id, name }: { workspaceId: string; id: string; name: string }) {
  const [opened, setOpened] = useState(false);
  const [broken, setBroken] = useState(false);
  const { data: blob, error } = useQuery({
    queryKey: ['upload', id],
    queryFn: () =>
      download(`/workspaces/${encodeURIComponent(workspaceId)}/uploads/${encodeURIComponent(id)}`),
    staleTime: 'static',
  });

  if (error || broken) {
    return (
      <div role="img" {...named(`${name} cannot be shown`)} className={classes.thumbnail}>
        <IconPhotoOff size={18} />
      </div>
    );
  }
  if (!blob) return <Placeholder label={`Loading ${name}`} />;
  return (
    <>
      <UnstyledButton className={classes.thumbnail} onClick={() => setOpened(true)}>
        <Picture blob={blob} name={name} onError={() => setBroken(true)} />
      </UnstyledButton>
      {opened && (
        <Dialog title={name} size="auto" centered onClose={() => setOpened(false)}>
          <div className={classes.full}>
            <Picture blob={blob} name={name} />
          </div>
        </Dialog>
      )}
    </>
  );
}

export function Placeholder({ label }: { label: string }) {
  return (
    <div className={classes.thumbnail}>
      <Loader size={14} color="gray" role="progressbar" aria-label={label} />
    </div>
  );
}
