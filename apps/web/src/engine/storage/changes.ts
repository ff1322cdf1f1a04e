const CHANGED = 'reprise.storageChanged';

/** The browser tells only the other tabs of a change in storage. */
export const announceChange = (): void => void window.dispatchEvent(new Event(CHANGED));

export function onChange(listener: () => void): () => void {
  const events = ['storage', CHANGED];
  events.forEach((name) => window.addEventListener(name, listener));
  return () => events.forEach((name) => window.removeEventListener(name, listener));
}
