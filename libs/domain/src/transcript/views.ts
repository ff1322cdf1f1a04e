import type { TranscriptEntry } from '#events';
import type { EntryRow } from './projection.js';

export function entryViewOf({ id, position, turnId, role, text, tool, time }: EntryRow): TranscriptEntry {
  return { id, position, turnId, role, text: tool?.output ? `${text}\n${tool.output}` : text, tool, time };
}
