export type Store = Pick<Storage, 'getItem' | 'setItem' | 'removeItem' | 'key' | 'length'>;

/** A browser that blocks third-party cookies denies storage to an embed, which then forgets at a reload. */
function open(name: 'localStorage' | 'sessionStorage'): Store {
  try {
    return window[name];
  } catch {
    const items = new Map<string, string>();
    return {
      getItem: (key) => items.get(key) ?? null,
      setItem: (key, value) => void items.set(key, value),
      removeItem: (key) => void items.delete(key),
      key: (index) => [...items.keys()][index] ?? null,
      get length() {
        return items.size;
      },
    };
  }
}

export const originStore = open('localStorage');
export const tabStore = open('sessionStorage');

export const TOKEN_KEY = 'reprise.token';
/** The frames of one tab share its storage, and each embed may have a token of its own. */
export const LENT_TOKEN_KEY = window === window.top ? TOKEN_KEY : `${TOKEN_KEY}:${location.pathname}`;

export const isTokenLent = (): boolean => tabStore.getItem(LENT_TOKEN_KEY) !== null;

/** Where text outlives its tab. What is typed under a lent token must not. */
export const browserStore = (): Store => (isTokenLent() ? tabStore : originStore);
