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

export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Each run waits for the one before it. */
export async function repeat<Result>(times: number, run: (index: number) => Promise<Result>) {
  const results: Result[] = [];
  for (let index = 0; index < times; index++) results.push(await run(index));
  return results;
}
