import { once } from 'node:events';
import { messageOf } from '#platform';

/** Under `npm start` one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
const SAME_PRESS_MS = 2000;

export interface Lifetime {
  /** Aborted once the process is asked to stop. */
  signal: AbortSignal;
  /** Adds a step to the shutdown, ahead of those added before. */
  defer(close: () => void | Promise<void>): void;
  /** Stops as a signal would, but says why and ends with a failure. */
  fail(reason: string): void;
}

function stopOnSignals(): AbortController {
  const stop = new AbortController();
  let askedAt: number | undefined;
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(name, () => {
      askedAt ??= performance.now();
      if (name === 'SIGINT' && performance.now() - askedAt > SAME_PRESS_MS) {
        console.error('Quit at once. `reprise down` clears up what is left.');
        process.exit(1);
      }
      stop.abort();
    });
  return stop;
}

/** Runs work that a signal may cut short, and then every step that it deferred. */
export async function withLifetime(work: (lifetime: Lifetime) => Promise<void>): Promise<void> {
  const stop = stopOnSignals();
  const { signal } = stop;
  function fail(reason: string): void {
    if (signal.aborted) return;
    console.error(reason);
    process.exitCode = 1;
    stop.abort();
  }
  const steps: Parameters<Lifetime['defer']>[0][] = [];
  try {
    await work({ signal, fail, defer: (close) => steps.unshift(close) });
  } catch (error) {
    if (error !== signal.reason) throw error;
  } finally {
    for (const close of steps) {
      try {
        await close();
      } catch (error) {
        console.error(`While stopping: ${messageOf(error)}`);
        process.exitCode = 1;
      }
    }
  }
}

export async function untilStopped({ signal }: Lifetime): Promise<void> {
  if (!signal.aborted) await once(signal, 'abort');
}
