import { useEffect, useSyncExternalStore } from 'react';
import { originStore } from '../../engine/storage/stores';

const SEEN_KEY = 'reprise.seenAt';
const LEFT_KEY = 'reprise.leftAt';
/** A shorter pause is reading or thinking. */
const AWAY_MS = 15 * 60_000;
const NOTE_EVERY_MS = 10_000;
const SIGNS = ['pointermove', 'pointerdown', 'keydown', 'wheel'];

const seenAt = () => Number(originStore.getItem(SEEN_KEY));

/** When the last absence began, even if it is not over yet. Zero if there was none. */
const leftAt = () => (Date.now() - seenAt() > AWAY_MS ? seenAt() : Number(originStore.getItem(LEFT_KEY)));

function notePresence(): void {
  if (Date.now() - seenAt() < NOTE_EVERY_MS) return;
  originStore.setItem(LEFT_KEY, String(leftAt()));
  originStore.setItem(SEEN_KEY, String(Date.now()));
}

/** Only input counts as presence, since a tab may stay open all night. All tabs share it. */
export function usePresence(): void {
  useEffect(() => {
    SIGNS.forEach((sign) => addEventListener(sign, notePresence, { passive: true }));
    return () => SIGNS.forEach((sign) => removeEventListener(sign, notePresence));
  }, []);
}

function watch(onChange: () => void): () => void {
  const timer = setInterval(onChange, NOTE_EVERY_MS);
  return () => clearInterval(timer);
}

export function useLeftAt(): string | undefined {
  const time = useSyncExternalStore(watch, leftAt);
  return time > 0 ? new Date(time).toISOString() : undefined;
}
