import { setTimeout as sleep } from 'node:timers/promises';
import { median, millisecondsOf, repeat, rounded, type Benchmark, type Figure } from './figure.js';
import { Home } from './home.js';
import { usageOf } from './process-usage.js';

const STARTS = 3;
/** V8 gives back what the start left over only after some seconds of quiet. */
const SETTLE_SECONDS = 30;
const WATCH_SECONDS = 30;

const under = (measure: string, value: number, limit: number, unit: string): Figure => ({
  measure,
  reprise: `${rounded(value)}${unit}`,
  result: `${rounded(value)}${unit}`,
  target: `under ${limit}${unit}`,
  isMet: value < limit,
});

/** Both servers have stopped, so each start includes theirs. */
async function restartSeconds(home: Home): Promise<number> {
  await home.stop();
  await home.start();
  return home.startSeconds;
}

async function atRest(home: Home) {
  await sleep(SETTLE_SECONDS * 1000);
  const before = await usageOf(home.pid);
  const elapsedMs = await millisecondsOf(() => sleep(WATCH_SECONDS * 1000));
  const after = await usageOf(home.pid);
  // A Reprise that had failed meanwhile would be cheap too.
  await home.workspace();
  return {
    megabytes: Math.max(before.megabytes, after.megabytes),
    cpuPercent: (100 * (after.cpuMs - before.cpuMs)) / elapsedMs,
  };
}

export const idle: Benchmark = async () => {
  const firstStarts = await repeat(STARTS, () => Home.use({}, async (home) => home.startSeconds));
  return Home.use({}, async (home) => {
    await home.workspace();
    const laterStarts = await repeat(STARTS, () => restartSeconds(home));
    const { megabytes, cpuPercent } = await atRest(home);
    return [
      under('Healthy, on a new home', median(firstStarts), 3, ' s'),
      under('Healthy, at a later start', median(laterStarts), 3, ' s'),
      under('Idle memory, less the two servers', megabytes, 200, ' MB'),
      under('Idle CPU, of one core, less the two servers', cpuPercent, 1, '%'),
    ];
  });
};
