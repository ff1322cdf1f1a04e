import { useSyncExternalStore } from 'react';

const KEY = 'reprise.token';

export const currentToken = (): string | null => localStorage.getItem(KEY);

/** The browser tells only the other tabs of a change in storage. */
const tellThisTab = () => window.dispatchEvent(new StorageEvent('storage', { key: KEY }));

export function keepToken(token: string): void {
  localStorage.setItem(KEY, token);
  tellThisTab();
}

export function forgetToken(): void {
  localStorage.removeItem(KEY);
  tellThisTab();
}

function subscribe(onChange: () => void): () => void {
  window.addEventListener('storage', onChange);
  return () => window.removeEventListener('storage', onChange);
}

export const useToken = (): string | null => useSyncExternalStore(subscribe, currentToken);
