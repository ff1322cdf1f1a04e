import { diffWordsWithSpace } from 'diff';
import { refractor } from 'refractor/core';
import type { Line } from './hunks';

export interface Piece {
  text: string;
  /** The grammar's names for it, such as "keyword". */
  token?: string;
  /** It is among the words by which the line differs from its partner. */
  changed?: boolean;
}

type Node = ReturnType<typeof refractor.highlight>['children'][number];

/** Longer lines are generated ones, on which a grammar's patterns can take seconds. */
const HIGHLIGHTED_LENGTH = 500;
const MAX_WORD_EDITS = 40;

const highlighted = new WeakMap<Line[], Piece[][]>();

function* leavesOf(nodes: Node[], token?: string): Generator<Piece> {
  for (const node of nodes) {
    if (node.type === 'text') yield { text: node.value, token };
    if (node.type === 'element')
      yield* leavesOf(node.children, String(node.properties.className).replaceAll(',', ' '));
  }
}

function highlight(passage: Line[], language: string): Piece[][] {
  const source = passage.map(({ text }) => (text.length > HIGHLIGHTED_LENGTH ? '' : text)).join('\n');
  const lines: Piece[][] = [[]];
  for (const { text, token } of leavesOf(refractor.highlight(source, language).children)) {
    for (const [index, part] of text.split('\n').entries()) {
      if (index > 0) lines.push([]);
      lines.at(-1)?.push({ text: part, token });
    }
  }
  highlighted.set(passage, lines);
  return lines;
}

/** The line in runs of kept and changed words. Null if it shares too little with its partner to compare. */
function wordsOf({ mark, text, partner }: Line): Piece[] | null {
  if (!partner || partner.text.length > HIGHLIGHTED_LENGTH) return null;
  const [before, after] = mark === '-' ? [text, partner.text] : [partner.text, text];
  const changes = diffWordsWithSpace(before, after, { maxEditLength: MAX_WORD_EDITS }) ?? [];
  const kept = changes.reduce(
    (sum, { added, removed, value }) => sum + (added || removed ? 0 : value.trim().length),
    0,
  );
  if (kept * 3 <= Math.max(before.trim().length, after.trim().length)) return null;
  return changes
    .filter(({ added, removed }) => (mark === '-' ? !added : !removed))
    .map(({ value, added, removed }) => ({ text: value, changed: added || removed }));
}

export function piecesOf(line: Line, language: string | null): Piece[] {
  const { text, passage } = line;
  if (text.length > HIGHLIGHTED_LENGTH) return [{ text }];
  const lines = language ? (highlighted.get(passage) ?? highlight(passage, language)) : [];
  const tokens = [...(lines[passage.indexOf(line)] ?? [{ text }])];

  return (wordsOf(line) ?? [{ text }]).flatMap(({ text: run, changed }) => {
    const pieces: Piece[] = [];
    for (let left = run.length, token; left > 0 && (token = tokens.shift()); left -= token.text.length) {
      pieces.push({ ...token, text: token.text.slice(0, left), changed });
      if (token.text.length > left) tokens.unshift({ ...token, text: token.text.slice(left) });
    }
    return pieces;
  });
}
