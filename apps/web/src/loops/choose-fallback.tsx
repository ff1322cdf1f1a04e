import { Box, Button } from '@mantine/core';
import { lazy, Suspense, useState } from 'react';
import { Writes } from '../access/writes';
import { Loading } from '../controls/loaded';
import type { Loop } from './looks';

const FallbackForm = lazy(async () => ({ default: (await import('./fallback-form')).FallbackForm }));

/** A button in a row, which opens to a form on a line of its own. */
export function ChooseFallback({ workspaceId, loop }: { workspaceId: string; loop: Loop }) {
  const [opened, setOpened] = useState(false);
  if (!opened) {
    return (
      <Writes ownerOnly>
        <Button variant="default" onClick={() => setOpened(true)}>
          {loop.fallback ? 'Change the fallback' : 'Choose a fallback'}
        </Button>
      </Writes>
    );
  }
  return (
    <Box w="100%">
      <Suspense fallback={<Loading />}>
        <FallbackForm workspaceId={workspaceId} loop={loop} onClose={() => setOpened(false)} />
      </Suspense>
    </Box>
  );
}
