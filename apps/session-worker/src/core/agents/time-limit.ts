export type TimeLimit = <Result>(work: Promise<Result>) => Promise<Result>;

export class TimedOut extends Error {}

/** Stops waiting for an agent once this long has passed from now, over however many answers. */
export function timeLimit(seconds: number): TimeLimit {
  const deadline = performance.now() + seconds * 1000;
  return (work) =>
    new Promise((resolve, reject) => {
      const timer = setTimeout(
        () => reject(new TimedOut(`It did not answer within ${seconds} seconds.`)),
        Math.max(0, deadline - performance.now()),
      );
      void work.then(resolve, reject).finally(() => clearTimeout(timer));
    });
}
