import { keepTail, shorten, type SearchHit } from '#events';
import { UNSPACED } from '../../core/transcript/search-terms.js';

const BEFORE = 60;
const AFTER = 140;

const LETTER = String.raw`(?:(?!${UNSPACED})[\p{L}\p{N}])`;

const partsOf = (text: string, part: string) => text.match(new RegExp(`${part}+`, 'gu')) ?? [];

/** The first place where a word of the query occurs. Only letters and digits get into the pattern. */
export function snippetOf(text: string, query: string, stems: string[]): SearchHit['snippet'] {
  // The stem of "happy" is "happi", which the text does not hold.
  const beginnings = stems.flatMap((stem) => partsOf(stem.replace(/(?<=..)i$/, ''), LETTER));
  const patterns = [
    ...partsOf(query, UNSPACED),
    ...beginnings.map((beginning) => `(?<!${LETTER})${beginning}${LETTER}{0,30}`),
  ];
  const flat = text.replace(/\s+/g, ' ');
  const found = new RegExp(patterns.join('|'), 'iu').exec(flat);
  const [start, match] = [found?.index ?? 0, found?.[0] ?? ''];
  return {
    before: keepTail(flat.slice(0, start), BEFORE),
    match,
    after: shorten(flat.slice(start + match.length), AFTER),
  };
}
