/** Stops waiting for the work at the signal. The work itself ends when its process is closed. */
export function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(new Error('The work was stopped.'));
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
    if (signal.aborted) abort();
  });
}

export function inTime<Result>(work: Promise<Result>, seconds: number): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => reject(new Error(`It did not answer within ${seconds} seconds.`)),
      seconds * 1000,
    );
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
