import type { Progress } from '#db';
import { ExplainedError } from '#platform';

const WIDTH = 30;
const LINE_EVERY_MS = 5000;

const percentOf = (done: number, total: number) => Math.floor((100 * done) / Math.max(total, 1));

/** A bar on a terminal, and nothing elsewhere. Each step is also where Ctrl-C ends the job. */
export function progressBar(label: string, signal: AbortSignal): Progress {
  let shown = -1;
  return (done, total) => {
    if (signal.aborted) throw new ExplainedError(`${label} was stopped before it had finished.`);
    const percent = percentOf(done, total);
    if (percent === shown || !process.stderr.isTTY) return;
    shown = percent;
    const bar = '█'.repeat(Math.round((percent * WIDTH) / 100)).padEnd(WIDTH, '░');
    // The cursor goes back to the line's start, where whatever is printed next replaces the bar.
    process.stderr.write(percent === 100 ? '\u001B[2K\r' : `${label} ${bar} ${percent}%\u001B[K\r`);
  };
}

/** The bar on a terminal. Elsewhere, such as in a log, a line every few seconds. */
export function progressReport(label: string, signal: AbortSignal, say: (line: string) => void): Progress {
  const bar = progressBar(label, signal);
  let saidAt = -Infinity;
  return (done, total) => {
    bar(done, total);
    if (process.stderr.isTTY || (done < total && performance.now() - saidAt < LINE_EVERY_MS)) return;
    saidAt = performance.now();
    say(`${label} is at ${percentOf(done, total)}%.`);
  };
}
