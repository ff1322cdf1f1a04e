import type { Progress } from '#db';
import { ExplainedError } from '#platform';

const WIDTH = 30;

/** A bar on a terminal, and nothing elsewhere. Each step is also where Ctrl-C ends the job. */
export function progressBar(label: string, signal: AbortSignal): Progress {
  let shown = -1;
  return (done, total) => {
    if (signal.aborted) throw new ExplainedError(`${label} was stopped before it had finished.`);
    const percent = Math.floor((100 * done) / Math.max(total, 1));
    if (percent === shown || !process.stderr.isTTY) return;
    shown = percent;
    const bar = '█'.repeat(Math.round((percent * WIDTH) / 100)).padEnd(WIDTH, '░');
    // The cursor goes back to the line's start, where whatever is printed next replaces the bar.
    process.stderr.write(percent === 100 ? '\u001B[2K\r' : `${label} ${bar} ${percent}%\u001B[K\r`);
  };
}
