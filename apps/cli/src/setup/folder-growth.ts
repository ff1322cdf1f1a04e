import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';

/** Shows how much a folder holds while the work fills it: on one line of a terminal, elsewhere a line for each change. */
export async function showGrowth<Result>(folder: string, work: Promise<Result>): Promise<Result> {
  const { isTTY } = process.stderr;
  const over = new AbortController();

  async function watch(): Promise<void> {
    let shown = 0;
    while (!over.signal.aborted) {
      await sleep(isTTY ? 500 : 2000, undefined, { signal: over.signal });
      // du complains of files that move under it, and still gives a total.
      const { stdout } = await execa('du', ['-sk', folder], { reject: false });
      const megabytes = Math.floor(parseInt(stdout) / 1024);
      if (!(megabytes > shown)) continue;
      shown = megabytes;
      process.stderr.write(`  ${megabytes} MB so far${isTTY ? '\r' : '\n'}`);
    }
  }

  const watching = watch().catch(() => undefined);
  try {
    return await work;
  } finally {
    over.abort();
    await watching;
    if (isTTY) process.stderr.write('\u001B[2K');
  }
}
