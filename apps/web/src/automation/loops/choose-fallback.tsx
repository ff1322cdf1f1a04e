import { Button, type ButtonProps } from '@mantine/core';
import { lazy, Suspense, useState, useTransition } from 'react';
import { Writes } from '../../engine/controls/writes';
import type { Loop } from './looks';

const FallbackDialog = lazy(async () => ({ default: (await import('./fallback-dialog')).FallbackDialog }));

interface Props extends ButtonProps {
  workspaceId: string;
  loop: Loop;
}

export function ChooseFallback({ workspaceId, loop, children, ...button }: Props) {
  const [opened, setOpened] = useState(false);
  const [loading, load] = useTransition();
  return (
    <>
      <Writes ownerOnly>
        <Button
          variant="default"
          aria-haspopup="dialog"
          aria-busy={loading}
          onClick={() => load(() => setOpened(true))}
          {...button}
        >
          {children ?? (loop.fallback ? 'Change the fallback' : 'Choose a fallback')}
        </Button>
      </Writes>
      <Suspense>
        {opened && <FallbackDialog workspaceId={workspaceId} loop={loop} onClose={() => setOpened(false)} />}
      </Suspense>
    </>
  );
}
