import { ActionIcon } from '@mantine/core';
import { IconEyeCheck } from '@tabler/icons-react';
import { lazy, Suspense, useState, useTransition } from 'react';
import type { WorkspaceView } from '#events';
import { Writes } from '../../engine/controls/writes';
import { named } from '../../engine/controls/named';

const ReviewDialog = lazy(async () => ({ default: (await import('./review-dialog')).ReviewDialog }));

export function ReviewButton({ workspace }: { workspace: WorkspaceView }) {
  const [opened, setOpened] = useState(false);
  const [loading, load] = useTransition();
  return (
    <>
      <Writes ownerOnly>
        <ActionIcon
          {...named('Ask for a review')}
          aria-haspopup="dialog"
          loading={loading}
          onClick={() => load(() => setOpened(true))}
        >
          <IconEyeCheck size={16} />
        </ActionIcon>
      </Writes>
      <Suspense>{opened && <ReviewDialog workspace={workspace} onClose={() => setOpened(false)} />}</Suspense>
    </>
  );
}
