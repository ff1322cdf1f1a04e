import { useLocalStorage } from '@mantine/hooks';

export type Interest = 'none' | 'needs' | 'all';

/** What the owner wants to be notified of, in every tab of this browser. */
export const useInterest = () =>
  useLocalStorage<Interest>({ key: 'reprise.notify', defaultValue: 'none', getInitialValueInEffect: false });
