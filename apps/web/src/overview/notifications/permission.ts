import { useSyncExternalStore } from 'react';

export type Permission = NotificationPermission | 'insecure' | 'unsupported';

const ANSWERED = 'reprise.permission';

function permission(): Permission {
  if (!isSecureContext) return 'insecure';
  return 'Notification' in window && 'locks' in navigator ? Notification.permission : 'unsupported';
}

/** It is changed in the browser's own settings, from which the owner comes back to the page. */
function watch(onChange: () => void): () => void {
  const events = ['focus', 'storage', ANSWERED];
  events.forEach((name) => addEventListener(name, onChange));
  return () => events.forEach((name) => removeEventListener(name, onChange));
}

export const usePermission = (): Permission => useSyncExternalStore(watch, permission);

export async function askPermission(): Promise<NotificationPermission> {
  const answer = await Notification.requestPermission();
  dispatchEvent(new Event(ANSWERED));
  return answer;
}
