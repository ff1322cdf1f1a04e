import { expect, it } from 'vitest';
import { splitBlocks } from './blocks';

const paragraphs = 'A sentence of a reply.\n\n'.repeat(1000);

it('cuts a long reply between paragraphs and loses nothing', () => {
  const blocks = splitBlocks(paragraphs);
  expect(blocks.length).toBeGreaterThan(5);
  expect(blocks.map(({ text }) => text).join('')).toBe(paragraphs);
  expect(blocks.every(({ text, plain }) => text.endsWith('\n\n') && !plain)).toBe(true);
});

it('leaves the earlier blocks alone as a reply grows', () => {
  const earlier = splitBlocks(paragraphs).slice(0, -1);
  expect(splitBlocks(`${paragraphs}More.`).slice(0, earlier.length)).toEqual(earlier);
});

it('keeps a code fence whole, shorter fences inside it included', () => {
  const code = `\`\`\`\`md\n\`\`\`\n${paragraphs}\`\`\`\`\n\n`;
  expect(splitBlocks(`${code}After.`)).toEqual([
    { text: code, plain: false },
    { text: 'After.', plain: false },
  ]);
});

it('does not parse a huge run of prose', () => {
  expect(splitBlocks('['.repeat(100_000))).toMatchObject([{ plain: true }]);
});
