import { mediansInTurn, rounded, within, type Benchmark, type Figure } from '../figure.js';
import { Home } from '../home.js';
import { age, type AgedHome, type Rebuild } from './aged-home.js';
import { startWithoutExport, timeAroundExport } from './daily-export.js';
import { EVERYDAY } from './everyday.js';

const SHORT = 10_000;
/** Long enough for a rebuild's heap to reach its working size. */
const MIDDLE = 200_000;
const LONG = 1_000_000;
const LONGEST = Number(process.env.BENCH_EVENTS ?? 5_000_000);

const REBUILD_TARGET = 10;
const FLAT_MEMORY = 1.25;
const EXPORT_TARGET = 1.3;
const EVERYDAY_TARGET = 1.2;

function rebuildFigures([middle, long]: Rebuild[]): Figure[] {
  if (!middle || !long) throw new Error('A rebuild is missing.');
  const time = `Rebuild from ${rounded(LONG)} events, against reading them`;
  const memory = `Its peak memory, against ${rounded(MIDDLE)} events`;
  return [
    within(REBUILD_TARGET, time, 's', long.milliseconds / 1000, long.readMilliseconds / 1000),
    within(FLAT_MEMORY, memory, 'MB', long.peakMegabytes, middle.peakMegabytes),
  ];
}

export const rebuild: Benchmark = () =>
  Home.use({}, async (home) => {
    const { rebuilds, workspaceId } = await age(home, [MIDDLE, LONG]);
    const measure = `One request during the daily export of ${rounded(LONG)} events, against after it`;
    return [
      ...rebuildFigures(rebuilds),
      within(EXPORT_TARGET, measure, 'ms', ...(await timeAroundExport(home, workspaceId))),
    ];
  });

async function everydayFigures(long: AgedHome, short: AgedHome): Promise<Figure[]> {
  await Promise.all([long, short].map(({ home }) => startWithoutExport(home)));
  const figures: Figure[] = [];
  for (const { name, times, run } of EVERYDAY) {
    const medians = await mediansInTurn(
      times,
      () => run(long),
      () => run(short),
    );
    figures.push(
      within(
        EVERYDAY_TARGET,
        `${name}: ${rounded(LONGEST)} events against ${rounded(SHORT)}`,
        'ms',
        ...medians,
      ),
    );
  }
  return figures;
}

export const history: Benchmark = () =>
  Home.use({}, async (longHome) => {
    const long = await age(longHome, [LONGEST]);
    return Home.use({}, async (shortHome) => everydayFigures(long, await age(shortHome, [SHORT])));
  });
