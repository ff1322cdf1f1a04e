import { useSyncExternalStore } from 'react';
import { announceChange, onChange } from '../storage/changes';
import { isTokenLent, LENT_TOKEN_KEY, originStore, tabStore, TOKEN_KEY } from '../storage/stores';

/** Stands in for a lent token that was refused, so that the tab does not fall back on the owner's. */
const REFUSED = '';

export const currentToken = (): string | null =>
  tabStore.getItem(LENT_TOKEN_KEY) ?? originStore.getItem(TOKEN_KEY);
export const wasRefused = (token: string | null): boolean => token === REFUSED;

/** The browser's own token, for every tab. */
export function keepToken(token: string): void {
  originStore.setItem(TOKEN_KEY, token);
  returnToken();
}

/** A token for this tab alone. It leaves the browser's own untouched. */
export function lendToken(token: string): void {
  const fitsHeader = /^[!-~]+$/.test(token);
  tabStore.setItem(LENT_TOKEN_KEY, fitsHeader ? token : REFUSED);
  announceChange();
}

export function returnToken(): void {
  tabStore.removeItem(LENT_TOKEN_KEY);
  announceChange();
}

export function forgetToken(): void {
  if (isTokenLent()) tabStore.setItem(LENT_TOKEN_KEY, REFUSED);
  else originStore.removeItem(TOKEN_KEY);
  announceChange();
}

export const useToken = (): string | null => useSyncExternalStore(onChange, currentToken);
