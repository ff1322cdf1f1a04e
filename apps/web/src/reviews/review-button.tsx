import { ActionIcon } from '@mantine/core';
import { IconEyeCheck } from '@tabler/icons-react';
import { lazy, Suspense, useState, useTransition } from 'react';
import type { WorkspaceView } from '#events';
import { named } from '../controls/named';

const ReviewDialog = lazy(async () => ({ default: (await import('./review-dialog')).ReviewDialog }));

export function ReviewButton({ workspace }: { workspace: WorkspaceView }) {
  const [opened, setOpened] = useState(false);
  const [loading, load] = useTransition();
  return (
    <>
      <ActionIcon
        {...named('Ask for a review')}
        aria-haspopup="dialog"
        loading={loading}
        onClick={() => load(() => setOpened(true))}
      >
        <IconEyeCheck size={16} />
      </ActionIcon>
      <Suspense>{opened && <ReviewDialog workspace={workspace} onClose={() => setOpened(false)} />}</Suspense>
    </>
  );
}
