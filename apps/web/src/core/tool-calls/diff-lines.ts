import { structuredPatch } from 'diff';
import type { FileDiff } from '#events';

/** Comparing takes time that grows with the square of this. */
const MAX_EDITS = 1000;

const marked = (mark: string, text: string) => (text ? text.split('\n').map((line) => mark + line) : []);

/** Lines that start with "+", "-" or " ", with "@" between hunks. A rewrite is all the old, then all the new. */
export function diffLines({ oldText, newText }: FileDiff): string[] {
  const patch = structuredPatch('', '', oldText ?? '', newText, '', '', {
    context: 3,
    maxEditLength: MAX_EDITS,
  });
  if (!patch) return [...marked('-', oldText ?? ''), ...marked('+', newText)];
  return patch.hunks
    .flatMap((hunk, index) => (index === 0 ? hunk.lines : ['@', ...hunk.lines]))
    .filter((line) => !line.startsWith('\\'));
}
