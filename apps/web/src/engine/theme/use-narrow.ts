import { useMediaQuery } from '@mantine/hooks';

/** Whether the window is too narrow for the sidebar to stand beside the page. */
export const useNarrow = (): boolean =>
  useMediaQuery('(width < 48em)', false, { getInitialValueInEffect: false });
