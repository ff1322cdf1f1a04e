import type { Page, TranscriptEntry, TranscriptQuery } from '#events';
import { read } from '../../engine/api/request';

/** A range of a transcript, as of `position`. With `next` there are older entries, and with `last` newer ones. */
export type StoredEntries = Page<TranscriptEntry> & { last?: number };

const readPage = (sessionId: string, query?: Partial<TranscriptQuery>) =>
  read('GET /sessions/:id/transcript', { id: sessionId, query });

/** The newest entries, or those on both sides of a position. */
export async function firstRange(sessionId: string, around?: number): Promise<StoredEntries> {
  if (around === undefined) return readPage(sessionId);
  return withNewer(sessionId, { ...(await readPage(sessionId, { before: around })), last: around - 1 });
}

export async function withChanges(sessionId: string, known: StoredEntries): Promise<StoredEntries> {
  const before = known.last === undefined ? undefined : known.last + 1;
  const changes = await readPage(sessionId, { changedAfter: known.position, before });
  if (changes.next !== undefined) return { ...(await readPage(sessionId, { before })), last: known.last };

  // An entry older than those loaded will come with its own page.
  const loaded = changes.items.filter(({ position }) => position >= (known.next ?? 0));
  const byId = new Map([...known.items, ...loaded].map((entry) => [entry.id, entry]));
  const items = [...byId.values()].sort((one, other) => one.position - other.position);
  return { ...known, items, position: changes.position };
}

export async function withOlder(sessionId: string, known: StoredEntries): Promise<StoredEntries> {
  if (known.next === undefined) return known;
  const older = await readPage(sessionId, { before: known.next });
  return { ...known, items: [...older.items, ...known.items], next: older.next };
}

export async function withNewer(sessionId: string, known: StoredEntries): Promise<StoredEntries> {
  if (known.last === undefined) return known;
  const newer = await readPage(sessionId, { after: known.last });
  return { ...known, items: [...known.items, ...newer.items], last: newer.next };
}
