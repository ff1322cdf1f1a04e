import { finished } from 'node:stream/promises';
import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import type { ProcessScope, Start } from './process-scope.js';

/** A hook or ssh may leave a process behind that keeps the pipes open. */
const DRAIN_WITHIN_MS = 5000;

let latest: Promise<void> = Promise.resolve();

/** A spawn blocks this process for milliseconds. With one to a turn of the event loop, a burst holds up nothing else. */
const turnToSpawn = () => (latest = latest.then(() => nextLoopTurn()));

/** How many characters to keep from each end of what a program prints. */
export interface Kept {
  start: number;
  end: number;
}

const within = (text: string, kept?: Kept) =>
  kept && text.length > kept.start + kept.end ? text.slice(0, kept.start) + text.slice(-kept.end) : text;

/** Runs a program to its end, and gives what it printed. */
export async function capture(
  scope: ProcessScope,
  launch: Start,
  cwd: string,
  input = '',
  encoding: BufferEncoding = 'utf8',
  kept?: Kept,
) {
  await turnToSpawn();
  const { process, exit } = scope.spawn(launch, cwd);
  const printed = { stdout: '', stderr: '' };
  const streams = (['stdout', 'stderr'] as const).map((name) =>
    process[name]
      .setEncoding(encoding)
      .on('data', (text: string) => (printed[name] = within(printed[name] + text, kept))),
  );
  process.stdin.end(input, encoding);
  const ended = await exit;
  await Promise.allSettled(
    streams.map((stream) => finished(stream, { signal: AbortSignal.timeout(DRAIN_WITHIN_MS) })),
  );
  return { ...ended, ...printed };
}
