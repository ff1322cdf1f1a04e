/**
 * Runs `work` for a burst of calls: one run at a time, `gapMs` apart. A call is answered only by a run that
 * began after it, so the last hint of a burst is never lost. `work` handles its own failures.
 */
export function coalesce(work: () => Promise<void> | void, gapMs: number): () => Promise<void> {
  let free: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | null = null;

  return () => {
    if (next) return next;
    next = free.then(() => {
      next = null;
      return work();
    });
    free = Promise.allSettled([next]).then(() => new Promise((resolve) => setTimeout(resolve, gapMs)));
    return next;
  };
}
