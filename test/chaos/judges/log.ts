import { expect } from 'vitest';
import { isTranscriptEvent, type StoredEvent } from '#events';
import { patiently } from '../clients.js';

export function expectEachOnce(log: StoredEvent[], acknowledged: string[]): void {
  const stored = new Map<string, number>();
  for (const { id } of log) stored.set(id, (stored.get(id) ?? 0) + 1);
  expect(
    acknowledged.filter((id) => stored.get(id) !== 1),
    'requests lost, or applied twice',
  ).toEqual([]);
}

export async function expectViewOf(log: StoredEvent[], view: StoredEvent[]): Promise<void> {
  const erased = new Set(log.filter((event) => event.erased).map(({ position }) => position));
  // A socket may have had an event before its workspace was deleted.
  const comparable = (event: StoredEvent) =>
    erased.has(event.position) ? { position: event.position, id: event.id, type: event.type } : event;
  const shown = log.filter((event) => !isTranscriptEvent(event));
  await patiently(() => expect(view.at(-1)?.position).toBeGreaterThanOrEqual(shown.at(-1)?.position));
  expect(view.slice(0, shown.length).map(comparable), 'a socket’s view differs from the log').toEqual(
    shown.map(comparable),
  );
}
