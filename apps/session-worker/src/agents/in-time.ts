/** Stops waiting for an agent that does not answer. */
export function inTime<Result>(work: Promise<Result>, seconds: number): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => reject(new Error(`It did not answer within ${seconds} seconds.`)),
      seconds * 1000,
    );
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
