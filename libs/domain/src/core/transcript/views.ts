import type { TranscriptEntry } from '#events';
import { readOffer } from './read-offer.js';
import type { EntryRow } from './projection.js';

export function entryViewOf({
  id,
  position,
  turnId,
  role,
  text,
  origin,
  tool,
  imageIds,
  time,
}: EntryRow): TranscriptEntry {
  const { shown } = role === 'agent' ? readOffer(text) : { shown: text };
  return {
    ...(shown !== text && { shown }),
    id,
    position,
    turnId,
    role,
    text: tool?.output ? `${text}\n${tool.output}` : text,
    origin,
    tool,
    imageIds,
    time,
  };
}
