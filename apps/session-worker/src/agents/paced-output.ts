import type { Readable } from 'node:stream';
import { setImmediate as nextTask } from 'node:timers/promises';
import { untilAborted } from '../turns/until-aborted.js';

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
    // The SDK queues all that it can read, and hands over one line a task.
    for (let at = bytes.indexOf('\n'); at !== -1 && !ended.aborted; at = bytes.indexOf('\n', at + 1))
      await nextTask();
  }
}
