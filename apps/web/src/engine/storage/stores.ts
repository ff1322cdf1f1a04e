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
