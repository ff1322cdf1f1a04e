import type { Page, TranscriptEntry } from '#events';
import { sessionPath } from '../api/queries';
import { read } from '../api/request';

/** The newest part of a transcript, as of `position`. With `next`, there are older entries. */
export type StoredEntries = Page<TranscriptEntry>;

const readPage = (sessionId: string, query?: { before: number } | { changedAfter: number }) =>
  read<StoredEntries>(`${sessionPath(sessionId)}/transcript`, query);

export async function withChanges(sessionId: string, known: StoredEntries | null): Promise<StoredEntries> {
  if (!known) return readPage(sessionId);
  const changes = await readPage(sessionId, { changedAfter: known.position });
  if (changes.next !== undefined) return readPage(sessionId);

  // An entry older than those loaded will come with its own page.
  const loaded = changes.items.filter(({ position }) => position >= (known.next ?? 0));
  const byId = new Map([...known.items, ...loaded].map((entry) => [entry.id, entry]));
  const items = [...byId.values()].sort((one, other) => one.position - other.position);
  return { ...known, items, position: changes.position };
}

export async function withOlder(sessionId: string, known: StoredEntries): Promise<StoredEntries> {
  if (known.next === undefined) return known;
  const older = await readPage(sessionId, { before: known.next });
  return { items: [...older.items, ...known.items], position: known.position, next: older.next };
}
