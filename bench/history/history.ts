import { median, repeat, rounded, type Benchmark, type Figure } from '../figure.js';
import { Home } from '../home.js';
import { age, type AgedHome, type Rebuild } from './aged-home.js';
import type { AroundExport } from './daily-export.js';
import { EVERYDAY } from './everyday.js';

const SHORT = 10_000;
/** Long enough for a rebuild's heap to reach its working size. */
const MIDDLE = 200_000;
const LONG = 1_000_000;

const REBUILD_TARGET = 10;
const FLAT_MEMORY = 1.25;
const EVERYDAY_TARGET = 1.5;

const within = (target: number, measure: string, unit: string, ours: number, baseline: number): Figure => ({
  measure,
  reprise: `${rounded(ours)} ${unit}`,
  baseline: `${rounded(baseline)} ${unit}`,
  result: `${rounded(ours / baseline)}×`,
  target: `within ${target}×`,
  isMet: ours / baseline <= target,
});

function rebuildFigures([middle, long]: Rebuild[]): Figure[] {
  if (!middle || !long) throw new Error('A rebuild is missing.');
  const time = `Rebuild from ${rounded(LONG)} events, against reading them`;
  const memory = `Its peak memory, against ${rounded(MIDDLE)} events`;
  return [
    within(REBUILD_TARGET, time, 's', long.milliseconds / 1000, long.readMilliseconds / 1000),
    within(FLAT_MEMORY, memory, 'MB', long.peakMegabytes, middle.peakMegabytes),
  ];
}

const exportFigure = ({ during, after }: AroundExport): Figure =>
  within(
    EVERYDAY_TARGET,
    `One request during the daily export of ${rounded(LONG)} events`,
    'ms',
    during,
    after,
  );

async function everydayFigures(short: AgedHome, long: AgedHome): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const { name, times, run } of EVERYDAY) {
    // They take turns, so a busy moment of the machine hits both.
    const pairs = await repeat(times, async () => ({ short: await run(short), long: await run(long) }));
    const medianOf = (log: 'short' | 'long') => median(pairs.map((pair) => pair[log]));
    const measure = `${name}: ${rounded(LONG)} events against ${rounded(SHORT)}`;
    figures.push(within(EVERYDAY_TARGET, measure, 'ms', medianOf('long'), medianOf('short')));
  }
  return figures;
}

export const history: Benchmark = () =>
  Home.use({}, async (longHome) => {
    const long = await age(longHome, [MIDDLE, LONG]);
    return Home.use({}, async (shortHome) => [
      ...rebuildFigures(long.rebuilds),
      exportFigure(long.aroundExport),
      ...(await everydayFigures(await age(shortHome, [SHORT]), long)),
    ]);
  });
