export interface ListedTask {
  /** Where it starts in the text, from 1. */
  line: number;
  title: string;
  description: string;
}

const BULLET = /^(?:[-*+–—]|\d{1,3}[.)])(?:\s+|$|(?=\[))|^[•◦▪‣·]\s*/;
const BOX = /^\[\s*(?:[xX✓✔]\s*)?\](?!\()\s*|^[☐☑☒✅]\uFE0F?\s*/;
const TICK = /[xX✓✔☑☒✅]/;
const HEADING = /^#{1,6}(?:\s|$)/;
const RULE = /^[-*_=](?: *[-*_=]){2}[-*_= ]*$/;
const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/;
/** One stray space does not put a line under the last. */
const NESTING = 2;

interface Line {
  number: number;
  indent: number;
  text: string;
  kind: 'blank' | 'item' | 'plain' | 'code' | 'heading' | 'comment';
  /** An item's text without its bullet and its box. */
  title: string;
  box: string;
}

function kindOf(text: string, title: string): Line['kind'] {
  if (text === '') return 'blank';
  if (HEADING.test(text) || RULE.test(text)) return 'heading';
  return title === text ? 'plain' : 'item';
}

function readLine(raw: string, index: number): Line {
  const text = raw.trim();
  const indent = raw.slice(0, raw.length - raw.trimStart().length).replaceAll('\t', '    ').length;
  const afterBullet = text.replace(BULLET, '');
  const box = BOX.exec(afterBullet)?.[0] ?? '';
  const title = afterBullet.slice(box.length);
  return { number: index + 1, indent, text, title, box, kind: kindOf(text, title) };
}

/** Lines that are read together. */
interface Block {
  kind: Line['kind'];
  endsAt: (line: Line) => boolean;
}

function blockFrom(line: Line, before?: Line, after?: Line): Block | undefined {
  const fence = FENCE.exec(line.text)?.[0];
  if (fence) return { kind: 'code', endsAt: (last) => last !== line && last.text.startsWith(fence) };
  if (line.text.startsWith('<!--')) return { kind: 'comment', endsAt: (last) => last.text.includes('-->') };
  const isFrontMatter = !before && line.text === '---' && /^[a-z][\w-]*:/.test(after?.text ?? '');
  if (isFrontMatter) return { kind: 'comment', endsAt: (last) => last !== line && last.text === '---' };
  const isUnderlined = line.kind === 'plain' && !before?.text && /^(?:=+|-{3,})$/.test(after?.text ?? '');
  return isUnderlined ? { kind: 'heading', endsAt: (last) => last === after } : undefined;
}

function readLines(text: string): Line[] {
  const lines = text
    .replace(/[\uFEFF\u200B]/g, '')
    .replaceAll('\u00A0', ' ')
    .split(/\r\n|[\r\n\u2028\u2029]/)
    .map(readLine);
  let block: Block | undefined;
  for (const [index, line] of lines.entries()) {
    block ??= blockFrom(line, lines[index - 1], lines[index + 1]);
    if (block) line.kind = block.kind;
    if (block?.endsAt(line)) block = undefined;
  }
  return lines;
}

const isLabel = ({ kind, text }: Line) => kind === 'plain' && text.endsWith(':');

/** Bullets that are all indented under plain lines are only those lines' details. */
function isList(lines: Line[]): boolean {
  const margin = lines
    .filter((line) => line.kind === 'plain' && !isLabel(line))
    .reduce((least, { indent }) => Math.min(least, indent), Infinity);
  return lines.some(({ kind, box, indent }) => kind === 'item' && (box !== '' || indent < margin + NESTING));
}

interface Entry {
  head: Line;
  details: Line[];
}

function belongsTo({ head, details }: Entry, line: Line): boolean {
  if (line.kind === 'blank' || line.kind === 'code') return true;
  // An open box under a ticked one is still to do.
  if (line.indent >= head.indent + NESTING) return !(TICK.test(head.box) && line.box !== '');
  const isWrapped = head.kind === 'item' && line.kind === 'plain' && details.at(-1)?.kind !== 'blank';
  return isWrapped && !isLabel(line);
}

function descriptionOf(details: Line[]): string {
  const margin = details.reduce(
    (least, { text, indent }) => (text ? Math.min(least, indent) : least),
    Infinity,
  );
  return details
    .map(({ text, indent }) => text && ' '.repeat(indent - margin) + text)
    .join('\n')
    .trim();
}

/**
 * In a Markdown list each open item is a task, and what is under it is its description. Without a list,
 * each line is a task. `prose` has the numbers of the lines that say something but are part of no item.
 */
export function readTaskText(text: string): { tasks: ListedTask[]; prose: number[] } {
  const lines = readLines(text).filter(({ kind }) => kind !== 'comment');
  const taskKind = isList(lines) ? 'item' : 'plain';
  const entries: Entry[] = [];
  const prose: number[] = [];
  let open: Entry | undefined;
  for (const line of lines) {
    if (open && belongsTo(open, line)) open.details.push(line);
    else {
      open = line.kind === taskKind || line.kind === 'item' ? { head: line, details: [] } : undefined;
      if (open) entries.push(open);
      else if (line.text && line.kind !== 'heading') prose.push(line.number);
    }
  }
  const tasks = entries
    .filter(({ head }) => head.title !== '' && !TICK.test(head.box))
    .map(({ head, details }) => ({
      line: head.number,
      title: head.title,
      description: descriptionOf(details),
    }));
  return { tasks, prose };
}

export const readTaskList = (text: string): ListedTask[] => readTaskText(text).tasks;
