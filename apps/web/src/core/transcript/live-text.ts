import type { Delta, TranscriptEntry } from '#events';

export type ShownEntry = Pick<TranscriptEntry, 'id' | 'role' | 'text' | 'shown' | 'tool' | 'origin'> &
  Partial<Pick<TranscriptEntry, 'position' | 'imageIds' | 'turnId'>>;

const endOf = ({ offset, text }: Delta) => offset + text.length;

/** Adds live text to the runs not yet stored. A lost delta leaves a hole, and a new run starts after it. */
export function withDelta(runs: readonly Delta[], delta: Delta): Delta[] {
  const joined = runs.find(
    (run) => run.messageId === delta.messageId && run.offset <= delta.offset && delta.offset <= endOf(run),
  );
  if (!joined) return [...runs, delta];
  const text = joined.text + delta.text.slice(endOf(joined) - delta.offset);
  return runs.map((run) => (run === joined ? { ...run, text } : run));
}

export function withoutStored(runs: readonly Delta[], stored: readonly ShownEntry[]): Delta[] {
  return runs.filter(
    (run) => endOf(run) > (stored.findLast(({ id }) => id === run.messageId)?.text.length ?? 0),
  );
}

/** The stored entries with the live text laid over them. Text past a hole waits until that is stored. */
export function overlay(stored: readonly ShownEntry[], runs: readonly Delta[]): ShownEntry[] {
  const shown = [...stored];
  for (const { messageId, role, offset, text } of runs) {
    const index = shown.findLastIndex(({ id }) => id === messageId);
    const entry = shown[index];
    if (!entry) {
      if (offset === 0) shown.push({ id: messageId, role, text, tool: null, origin: null });
    } else if (offset <= entry.text.length) {
      shown[index] = {
        ...entry,
        text: entry.text + text.slice(entry.text.length - offset),
        shown: undefined,
      };
    }
  }
  return shown;
}
