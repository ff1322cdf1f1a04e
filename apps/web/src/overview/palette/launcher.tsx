import { Box } from '@mantine/core';
import { useHotkeys, useWindowEvent } from '@mantine/hooks';
import { useState } from 'react';
import { InlineError } from '../../engine/controls/inline-error';

export const MOD = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';

const OPEN = 'reprise.palette';
export const openPalette = (): void => void dispatchEvent(new Event(OPEN));

/** Keeps the palette out of the first load. Not with `lazy`, whose failure would take the page down. */
export function PaletteLauncher() {
  const [loaded, setLoaded] = useState<typeof import('./palette') | Error>();
  const [opened, setOpened] = useState(false);
  const close = () => setOpened(false);

  function show(isShown: boolean) {
    setOpened(isShown);
    if (!loaded)
      import('./palette').then(setLoaded, () =>
        setLoaded(new Error('The palette could not be loaded. Reload the page to try again.')),
      );
  }
  useHotkeys([['mod+K', () => show(!opened)]], []);
  useWindowEvent(OPEN, () => show(true));
  // Fetched as the first key goes down, it is there for what is typed next.
  useWindowEvent('keydown', ({ key }) => (key === 'Control' || key === 'Meta') && show(opened));

  if (!(loaded instanceof Error)) return loaded && <loaded.Palette opened={opened} onClose={close} />;
  return (
    opened && (
      <Box p={8}>
        <InlineError error={loaded} />
      </Box>
    )
  );
}
