import { LIMITS, type Offer } from '#events';
import { linesOf, trimEndOf, type Line } from './prose.js';

const MAX_OPTIONS = 20;
const EMPHASIS = '*_ \t';

/** The marker that a line ends with, and the text before it. */
function readMarker({ text, isOwn }: Line): { offer: Offer; before: string } | undefined {
  const line = trimEndOf(text, EMPHASIS);
  const opening = isOwn && line.endsWith(']') ? [...line.matchAll(/\[option(s?):/gi)].at(-1) : undefined;
  if (!opening) return undefined;
  const list = line.slice(opening.index + opening[0].length, -1);
  const labels = list.split(list.includes('|') ? '|' : ',').map((label) => label.trim());
  const options = [...new Set(labels.filter(Boolean))];
  if (
    options.length === 0 ||
    options.length > MAX_OPTIONS ||
    options.some(({ length }) => length > LIMITS.title)
  )
    return undefined;
  // Emphasis before the marker is its own only if some follows it too.
  const before = trimEndOf(line.slice(0, opening.index), line === text.trimEnd() ? ' \t' : EMPHASIS);
  return { offer: { pick: opening[1] ? 'many' : 'one', options }, before };
}

/** The offer that a reply ends with, and the reply as it is shown, without markers. */
export function readOffer(reply: string): { offer: Offer | null; shown: string } {
  const lines = linesOf(reply.trimEnd());
  const last = lines.pop();
  const marker = last && readMarker(last);
  if (!marker) return { offer: null, shown: reply };
  const kept = lines.filter((line) => readMarker(line)?.before !== '').map(({ text }) => text);
  return { offer: marker.offer, shown: [...kept, marker.before].join('\n').trim() };
}
