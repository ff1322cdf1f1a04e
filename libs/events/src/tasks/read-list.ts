export interface ListedTask {
  /** Where it starts in the text, from 1. */
  line: number;
  title: string;
  description: string;
}

const ITEM =
  /^([ \t]*)(?:(?:[-*+•◦▪–]|\d{1,4}[.)])(?:\s+|$|(?=\[))(?:\[([ xX]?)\](?!\()\s*)?|\[([ xX]?)\](?:\s+|$)|([☐☑✅])\s*)(.*)$/u;
const STRUCTURE = /^\s*(#{1,6}(\s|$)|([-*_=]\s*){3,}$|<!--.*-->\s*$)/;
const FENCE = /^\s*(```|~~~)/;

const widthOf = (indent: string) => indent.replaceAll('\t', '    ').length;

function linesOf(text: string): string[] {
  const lines = text
    .replace(/^\uFEFF/, '')
    .replaceAll('\u00A0', ' ')
    .split(/\r\n|[\r\n]/);
  const frontMatterEnd = lines[0] === '---' && /^\w+:/.test(lines[1] ?? '') ? lines.indexOf('---', 1) : -1;
  const isUnderlined = (index: number) =>
    /^(={3,}|-{3,})\s*$/.test(lines[index + 1] ?? '') && !ITEM.test(lines[index] ?? '');
  return lines.map((line, index) => (index <= frontMatterEnd || isUnderlined(index) ? '' : line.trimEnd()));
}

/**
 * In a Markdown list each item is a task, with what is indented under it as its description;
 * ticked items, headings and the prose around are left out. Without a list, each line is a task.
 */
export function readTaskList(text: string): ListedTask[] {
  const lines = linesOf(text);
  const isList =
    lines.some((line) => /^\S/.test(line) && !STRUCTURE.test(line) && ITEM.test(line)) ||
    ITEM.test(lines.find((line) => line && !STRUCTURE.test(line)) ?? '');
  const found: { line: number; title: string; details: string[]; width: number; isTicked: boolean }[] = [];
  let open: (typeof found)[number] | undefined;
  let inFence = false;

  for (const [index, line] of lines.entries()) {
    const isCode = inFence || FENCE.test(line);
    if (FENCE.test(line)) inFence = !inFence;
    const width = widthOf(/^[ \t]*/.exec(line)?.[0] ?? '');
    const item = isCode ? null : ITEM.exec(line);
    // What is still open under a ticked item is a task of its own.
    const isUnderOpen = open && width > open.width + Number(item !== null) && !(open.isTicked && item);
    if (line === '' || isUnderOpen || isCode) open?.details.push(line.trim());
    else if (STRUCTURE.test(line) || (isList && !item)) open = undefined;
    else {
      const isTicked = /[xX☑✅]/u.test(item?.[2] ?? item?.[3] ?? item?.[4] ?? '');
      open = { line: index + 1, title: (item?.[5] ?? line).trim(), details: [], width, isTicked };
      found.push(open);
    }
  }
  return found
    .filter(({ title, isTicked }) => title !== '' && !isTicked)
    .map(({ line, title, details }) => ({ line, title, description: details.join('\n').trim() }));
}
