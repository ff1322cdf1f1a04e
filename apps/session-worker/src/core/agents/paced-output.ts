import type { Readable } from 'node:stream';
import { setImmediate as nextTask } from 'node:timers/promises';
import { untilAborted } from '../../engine/until-aborted.js';

/** The SDK queues all that it can read. It hands over more than this in a task, and no ordinary agent says as much. */
const LINES_PER_TASK = 50;

function linesIn(bytes: Buffer): number {
  let lines = 0;
  for (let at = bytes.indexOf('\n'); at !== -1; at = bytes.indexOf('\n', at + 1)) lines++;
  return lines;
}

/**
 * Not reading is what makes an agent wait while its output cannot be handled or stored. Once it has ended,
 * the little that its pipe still holds is read at once.
 */
export async function* pacedOutput(
  output: Readable,
  hasRoom: () => Promise<void>,
  ended: AbortSignal,
): AsyncGenerator<Uint8Array> {
  for await (const bytes of output as AsyncIterable<Buffer>) {
    await untilAborted(hasRoom(), ended).catch((error: unknown) => {
      if (!ended.aborted) throw error;
    });
    yield bytes;
    for (let lines = linesIn(bytes); lines >= LINES_PER_TASK && !ended.aborted; lines -= LINES_PER_TASK)
      await nextTask();
  }
}
