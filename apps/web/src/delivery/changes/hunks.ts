import { parsePatch } from 'diff';

export interface Line {
  mark: '+' | '-' | ' ';
  text: string;
  /** Its numbers before and after the change. */
  old?: number;
  new?: number;
  /** The line that it replaces, or that replaces it. */
  partner?: Line;
  endsWithoutNewline?: boolean;
  /** Its neighbours in the same version of the file, itself included: what is highlighted as one piece. */
  passage: Line[];
}

export interface Hunk {
  /** Unchanged lines between the previous hunk and this one. */
  skipped: number;
  lines: Line[];
}

/** What a split view shows side by side. */
export type Pair = [old: Line | undefined, new: Line | undefined];

const PASSAGE_LINES = 400;

export function pairsOf(lines: Line[]): Pair[] {
  return lines.flatMap((line): Pair[] => {
    if (line.mark === ' ') return [[line, line]];
    if (line.mark === '-') return [[line, line.partner]];
    return line.partner ? [] : [[undefined, line]];
  });
}

export function hunksOf(patch: string): Hunk[] {
  let reached = 1;
  return parsePatch(patch)
    .flatMap(({ hunks }) => hunks)
    .map(({ oldStart, oldLines, newStart, lines: marked }) => {
      const lines: Line[] = [];
      const next = { old: oldStart, new: newStart };
      const passages: Record<'old' | 'new', Line[]> = { old: [], new: [] };
      let removed: Line[] = [];
      for (const raw of marked) {
        const previous = lines.at(-1);
        if (raw.startsWith('\\')) {
          if (previous) previous.endsWithoutNewline = true;
          continue;
        }
        const mark = raw[0] === '+' || raw[0] === '-' ? raw[0] : ' ';
        const line: Line = { mark, text: raw.slice(1).replace(/\r$/, ''), passage: [] };
        for (const side of ['old', 'new'] as const) {
          if (mark === (side === 'old' ? '+' : '-')) continue;
          if (passages[side].length === PASSAGE_LINES) passages[side] = [];
          passages[side].push(line);
          line.passage = passages[side];
          line[side] = next[side]++;
        }
        if (mark === '-') removed.push(line);
        if (mark === ' ') removed = [];
        if (mark === '+') line.partner = removed.shift();
        if (line.partner) line.partner.partner = line;
        lines.push(line);
      }
      const skipped = Math.max(0, oldStart - reached);
      reached = oldStart + oldLines;
      return { skipped, lines };
    });
}
