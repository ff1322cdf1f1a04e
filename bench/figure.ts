/** One row of the report. */
export interface Figure {
  measure: string;
  reprise: string;
  baseline?: string;
  /** What is held against the target, such as a ratio. */
  result: string;
  target: string;
  isMet: boolean;
}

export type Benchmark = () => Promise<Figure[]>;

export const percentile = (values: number[], percent: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil((percent / 100) * values.length) - 1] ?? NaN;

export const median = (values: number[]): number => percentile(values, 50);

/** Three significant digits, which is more than any of these figures repeats to. */
export const rounded = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 3 });

/** A row whose ratio must not exceed its target. */
export const within = (
  target: number,
  measure: string,
  unit: string,
  ours: number,
  baseline: number,
): Figure => ({
  measure,
  reprise: `${rounded(ours)} ${unit}`,
  baseline: `${rounded(baseline)} ${unit}`,
  result: `${rounded(ours / baseline)}×`,
  target: `within ${target}×`,
  isMet: ours / baseline <= target,
});

export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The medians of two timings that take turns, so that a busy moment of the machine hits both. */
export async function mediansInTurn(
  times: number,
  ours: () => Promise<number>,
  baseline: () => Promise<number>,
): Promise<[ours: number, baseline: number]> {
  const pairs = await repeat(times, async () => ({ ours: await ours(), baseline: await baseline() }));
  return [median(pairs.map((pair) => pair.ours)), median(pairs.map((pair) => pair.baseline))];
}

/** Each run waits for the one before it. */
export async function repeat<Result>(times: number, run: (index: number) => Promise<Result>) {
  const results: Result[] = [];
  for (let index = 0; index < times; index++) results.push(await run(index));
  return results;
}
