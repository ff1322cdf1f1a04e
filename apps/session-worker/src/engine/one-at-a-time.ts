const latest = new Map<string, Promise<unknown>>();

/** Work under one key takes turns. */
export async function oneAtATime<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
  const mine = (latest.get(key) ?? Promise.resolve()).then(work, work);
  latest.set(key, mine);
  try {
    return await mine;
  } finally {
    if (latest.get(key) === mine) latest.delete(key);
  }
}
