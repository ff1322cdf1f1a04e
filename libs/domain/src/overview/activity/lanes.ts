import { standing as standings, type ActivityView, type Lane, type Standing } from '#events';
import type { PeriodRow } from './periods.js';

const STEP_MS = 10 * 60_000;
const STEPS = 144;

type Durations = Record<Standing, number>;
type Period = Pick<PeriodRow, 'standing' | 'since' | 'until'>;

const noTime = (): Durations => ({ working: 0, waiting: 0, interrupted: 0 });
const iso = (ms: number) => new Date(ms).toISOString();

/** 24 hours that end with the step under way, so that bars stay in place from one read to the next. */
export function chartSpan(now: string): Omit<ActivityView, 'lanes'> {
  const until = (Math.floor(Date.parse(now) / STEP_MS) + 1) * STEP_MS;
  return { from: iso(until - STEPS * STEP_MS), until: iso(until) };
}

export function laneOf(periods: Period[], now: string): Pick<Lane, 'bars' | 'seconds'> {
  const origin = Date.parse(chartSpan(now).from);
  const steps = Array.from({ length: STEPS }, noTime);
  for (const { standing, since, until } of periods) {
    const [start, end] = [Date.parse(since) - origin, Date.parse(until ?? now) - origin];
    for (let index = Math.max(0, Math.floor(start / STEP_MS)); index * STEP_MS < end; index++) {
      const step = steps[index];
      if (!step || !standing) break;
      step[standing] += Math.max(0, Math.min(end, (index + 1) * STEP_MS) - Math.max(start, index * STEP_MS));
    }
  }

  const bars: Lane['bars'] = [];
  for (const [index, step] of steps.entries()) {
    const standing = standings.options.reduce((longest, one) => (step[one] > step[longest] ? one : longest));
    if (step[standing] === 0) continue;
    const [from, until] = [iso(origin + index * STEP_MS), iso(origin + (index + 1) * STEP_MS)];
    const last = bars.at(-1);
    if (last?.standing === standing && last.until === from) last.until = until;
    else bars.push({ standing, from, until });
  }

  const seconds = noTime();
  for (const one of standings.options)
    seconds[one] = Math.ceil(steps.reduce((sum, step) => sum + step[one], 0) / 1000);
  return { bars, seconds };
}
