const lastInLine = new Map<string, Promise<unknown>>();

/** Work under one key takes turns. */
export async function inLine<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
  const mine = (lastInLine.get(key) ?? Promise.resolve()).then(work, work);
  lastInLine.set(key, mine);
  try {
    return await mine;
  } finally {
    if (lastInLine.get(key) === mine) lastInLine.delete(key);
  }
}
