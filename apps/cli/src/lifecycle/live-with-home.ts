import { isInPlace, notePlace } from '../running/home-place.js';
import type { Lifetime } from './lifetime.js';

const WATCH_EVERY_MS = 2000;

/** Ends the lifetime if the home goes, since nothing could find or stop this process then. */
export function liveWithHome(home: string, lifetime: Lifetime): void {
  notePlace(home);
  const watch = setInterval(() => {
    if (!isInPlace(home)) lifetime.fail(`The home ${home} was deleted or moved, so Reprise stops.`);
  }, WATCH_EVERY_MS);
  lifetime.defer(() => clearInterval(watch));
}
