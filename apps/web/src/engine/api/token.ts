import { useSyncExternalStore } from 'react';
import { LENT_TOKEN_KEY, originStore, tabStore, TOKEN_KEY } from '../storage/stores';

/** Stands in for a lent token that was refused, so that the tab does not fall back on the owner's. */
const REFUSED = '';

const lentToken = () => tabStore.getItem(LENT_TOKEN_KEY);

export const currentToken = (): string | null => lentToken() ?? originStore.getItem(TOKEN_KEY);
export const isTokenLent = (): boolean => lentToken() !== null;
export const wasRefused = (token: string | null): boolean => token === REFUSED;

/** The browser tells only the other tabs of a change in storage. */
const tellThisTab = () => window.dispatchEvent(new Event(TOKEN_KEY));

/** The browser's own token, for every tab. */
export function keepToken(token: string): void {
  originStore.setItem(TOKEN_KEY, token);
  returnToken();
}

/** A token for this tab alone. It leaves the browser's own untouched. */
export function lendToken(token: string): void {
  const fitsHeader = /^[!-~]+$/.test(token);
  tabStore.setItem(LENT_TOKEN_KEY, fitsHeader ? token : REFUSED);
  tellThisTab();
}

export function returnToken(): void {
  tabStore.removeItem(LENT_TOKEN_KEY);
  tellThisTab();
}

export function forgetToken(): void {
  if (isTokenLent()) tabStore.setItem(LENT_TOKEN_KEY, REFUSED);
  else originStore.removeItem(TOKEN_KEY);
  tellThisTab();
}

function subscribe(onChange: () => void): () => void {
  const events = ['storage', TOKEN_KEY];
  events.forEach((name) => window.addEventListener(name, onChange));
  return () => events.forEach((name) => window.removeEventListener(name, onChange));
}

export const useToken = (): string | null => useSyncExternalStore(subscribe, currentToken);
