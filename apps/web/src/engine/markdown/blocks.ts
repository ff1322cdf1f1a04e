/** Shorter texts stay whole, which keeps their reference links and footnotes working. */
const BLOCK_SIZE = 3000;
/** Some Markdown takes quadratic time to parse. Prose this long without a blank line is shown as it is. */
const MAX_PROSE = 12_000;

export interface Block {
  text: string;
  plain: boolean;
}

/** Cuts a text between paragraphs, so that only the last block of a growing reply is parsed again. */
export function splitBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  let block = '';
  let prose = 0;
  let fence: string | undefined;
  let afterBlank = false;

  for (const line of text.split(/(?<=\n)/)) {
    if (!fence && afterBlank && block.length >= BLOCK_SIZE && /^\S/.test(line)) {
      blocks.push({ text: block, plain: prose > MAX_PROSE });
      block = '';
      prose = 0;
    }
    block += line;
    afterBlank = line.trim() === '';

    const marks = /^ {0,3}(`{3,}(?!.*`)|~{3,})/.exec(line.slice(0, 200))?.[1];
    if (!fence) {
      prose += line.length;
      fence = marks;
    } else if (marks?.startsWith(fence) && line.trim() === marks) {
      fence = undefined;
    }
  }
  return [...blocks, { text: block, plain: prose > MAX_PROSE }];
}
