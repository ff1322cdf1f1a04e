import type { ChangedFile, CommentView } from '#events';
import { buttonRowHeight } from '../../engine/theme/touch';
import { quoteOf, type Spot } from '../comments/spot';
import { pairsOf, type Hunk, type Line, type Pair } from './hunks';

/** What is known of a file's patch. */
export type Patch = Hunk[] | 'long' | Error;

type Content =
  | { kind: 'header' | 'pending' | 'long' | 'gap' }
  | { kind: 'note'; text: string }
  | { kind: 'failure'; error: Error }
  | { kind: 'skip'; lines: number }
  | { kind: 'lines'; lines: [Line] | Pair; opensHunk: boolean }
  | { kind: 'comment'; comment: CommentView; adrift: boolean }
  | { kind: 'form'; spot: Spot };

export type Row = Content & { key: string; file: ChangedFile };

export interface Reading {
  patches: ReadonlyMap<string, Patch>;
  folded: ReadonlySet<string>;
  comments: ReadonlyMap<string, CommentView[]>;
  writing: Spot | null;
  split: boolean;
}

export const hasLines = ({ lines }: ChangedFile): boolean =>
  lines !== null && lines.added + lines.removed > 0;

function whyNoLines({ lines, status }: ChangedFile): string {
  if (!lines) return 'This file is binary or over 2 MB, so its lines are not shown.';
  if (status === 'renamed') return 'Renamed, with no line changed.';
  return status === 'modified' ? 'Only the file’s mode has changed.' : 'This file is empty.';
}

/**
 * Lines move as the agent works, so a comment goes to the nearest line that still says what it quotes.
 * One that quotes nothing keeps to its number.
 */
function lineOf({ side, line, quote }: Spot, hunks: Hunk[]): Line | undefined {
  const distance = (candidate: Line) => Math.abs((candidate[side] ?? 0) - line);
  const fits = (candidate: Line) =>
    quote.trim() ? quoteOf(candidate.text).trim() === quote.trim() : distance(candidate) === 0;
  return hunks
    .flatMap(({ lines }) => lines.filter((one) => one[side] !== undefined && fits(one)))
    .sort((one, other) => distance(one) - distance(other))[0];
}

function* bodyOf(
  file: ChangedFile,
  { patches, comments, writing, split }: Reading,
): Generator<[string, Content]> {
  const patch = hasLines(file) ? patches.get(file.path) : [];
  if (!patch) return yield ['pending', { kind: 'pending' }];
  const hunks = Array.isArray(patch) ? patch : [];

  const remarks = (comments.get(file.path) ?? []).map((comment): [Line | undefined, [string, Content]] => {
    const line = lineOf(comment, hunks);
    return [line, [comment.id, { kind: 'comment', comment, adrift: !line }]];
  });
  if (writing?.path === file.path)
    remarks.push([
      lineOf(writing, hunks),
      [`form ${writing.side} ${writing.line}`, { kind: 'form', spot: writing }],
    ]);

  for (const [line, remark] of remarks) if (!line) yield remark;
  if (!hasLines(file)) yield ['note', { kind: 'note', text: whyNoLines(file) }];
  if (patch === 'long') yield ['long', { kind: 'long' }];
  if (patch instanceof Error) yield ['failure', { kind: 'failure', error: patch }];
  for (const [hunk, { skipped, lines }] of hunks.entries()) {
    if (skipped > 0) yield [`skip ${hunk}`, { kind: 'skip', lines: skipped }];
    // A new or deleted file has only one side.
    const twoSided = split && file.status !== 'added' && file.status !== 'deleted';
    const groups = twoSided ? pairsOf(lines) : lines.map((line): [Line] => [line]);
    for (const [index, shown] of groups.entries()) {
      yield [`${twoSided} ${hunk} ${index}`, { kind: 'lines', lines: shown, opensHunk: index === 0 }];
      for (const [line, remark] of remarks) if (line && shown.includes(line)) yield remark;
    }
  }
}

/** All the files as one list, of which only the part in sight is drawn. */
export function rowsOf(files: ChangedFile[], reading: Reading): Row[] {
  return files.flatMap((file) => {
    const body = reading.folded.has(file.path) ? [] : bodyOf(file, reading);
    const contents: [string, Content][] = [['header', { kind: 'header' }], ...body, ['gap', { kind: 'gap' }]];
    return contents.map(([name, content]) => ({ ...content, file, key: `${name}/${file.path}` }));
  });
}

const LINE_HEIGHT = 20;
const CONTEXT_LINES = 7;
const HEIGHTS = {
  header: buttonRowHeight(38),
  gap: 12,
  skip: 26,
  lines: LINE_HEIGHT,
  note: 52,
  long: 52,
  failure: 52,
  comment: 84,
  form: 136,
};

export function roughHeight({ kind, file: { lines, status } }: Row): number {
  if (kind !== 'pending') return HEIGHTS[kind];
  const context = status === 'added' || status === 'deleted' ? 0 : CONTEXT_LINES;
  return LINE_HEIGHT * Math.min(100, (lines?.added ?? 0) + (lines?.removed ?? 0) + context);
}
