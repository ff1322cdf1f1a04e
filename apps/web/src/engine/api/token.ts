import { useSyncExternalStore } from 'react';
import { originStore, tabStore } from '../storage/stores';

const KEY = 'reprise.token';
/** The frames of one tab share its storage, and each embed may have a token of its own. */
const LENT_KEY = window === window.top ? KEY : `${KEY}:${location.pathname}`;
/** Stands in for a lent token that was refused, so that the tab does not fall back on the owner's. */
const REFUSED = '';

const lentToken = () => tabStore.getItem(LENT_KEY);

export const currentToken = (): string | null => lentToken() ?? originStore.getItem(KEY);
export const isTokenLent = (): boolean => lentToken() !== null;
export const wasRefused = (token: string | null): boolean => token === REFUSED;

/** The browser tells only the other tabs of a change in storage. */
const tellThisTab = () => window.dispatchEvent(new Event(KEY));

/** The browser's own token, for every tab. */
export function keepToken(token: string): void {
  originStore.setItem(KEY, token);
  returnToken();
}

/** A token for this tab alone. It leaves the browser's own untouched. */
export function lendToken(token: string): void {
  const fitsHeader = /^[!-~]+$/.test(token);
  tabStore.setItem(LENT_KEY, fitsHeader ? token : REFUSED);
  tellThisTab();
}

export function returnToken(): void {
  tabStore.removeItem(LENT_KEY);
  tellThisTab();
}

export function forgetToken(): void {
  if (isTokenLent()) tabStore.setItem(LENT_KEY, REFUSED);
  else originStore.removeItem(KEY);
  tellThisTab();
}

function subscribe(onChange: () => void): () => void {
  const events = ['storage', KEY];
  events.forEach((name) => window.addEventListener(name, onChange));
  return () => events.forEach((name) => window.removeEventListener(name, onChange));
}

export const useToken = (): string | null => useSyncExternalStore(subscribe, currentToken);
