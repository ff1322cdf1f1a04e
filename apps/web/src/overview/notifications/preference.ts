import { useLocalStorage } from '@mantine/hooks';

export type NotificationLevel = 'none' | 'needs' | 'all';

/** What the owner wants to be notified of, in every tab of this browser. */
export const useNotificationLevel = () =>
  useLocalStorage<NotificationLevel>({
    key: 'reprise.notify',
    defaultValue: 'none',
    getInitialValueInEffect: false,
  });
