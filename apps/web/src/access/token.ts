import { useSyncExternalStore } from 'react';
import { originStore } from './storage';

const KEY = 'reprise.token';

export const currentToken = (): string | null => originStore.getItem(KEY);

/** The browser tells only the other tabs of a change in storage. */
const tellThisTab = () => window.dispatchEvent(new Event(KEY));

export function keepToken(token: string): void {
  originStore.setItem(KEY, token);
  tellThisTab();
}

export function forgetToken(): void {
  originStore.removeItem(KEY);
  tellThisTab();
}

function subscribe(onChange: () => void): () => void {
  const events = ['storage', KEY];
  events.forEach((name) => window.addEventListener(name, onChange));
  return () => events.forEach((name) => window.removeEventListener(name, onChange));
}

export const useToken = (): string | null => useSyncExternalStore(subscribe, currentToken);
