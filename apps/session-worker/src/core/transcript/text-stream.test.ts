import fc from 'fast-check';
import { expect, it } from 'vitest';
import { storable } from '#events';
import { TextStream } from './text-stream.js';

function stream(chunks) {
  const pieces = [];
  const message = new TextStream('agent', (piece) => pieces.push(piece));
  for (const chunk of chunks) message.write(chunk);
  message.end();
  return pieces;
}

it('gives the same text however it is cut into chunks', () => {
  const chunk = fc.string({ unit: fc.constantFrom('a', '\0', '\uD83D', '\uDE00') });
  fc.assert(
    fc.property(fc.array(chunk), (chunks) => {
      expect(
        stream(chunks)
          .map(({ text }) => text)
          .join(''),
      ).toBe(storable(chunks.join('')));
    }),
    { seed: 1 },
  );
});

it('goes on in a new entry at the limit, without splitting a character', () => {
  const pieces = stream([`a${'😀'.repeat(60_000)}`]);
  const lengths = new Map(pieces.map(({ messageId, offset, text }) => [messageId, offset + text.length]));
  expect([...lengths.values()]).toEqual([99_999, 20_002]);
  expect(pieces.every(({ text }) => text.isWellFormed())).toBe(true);
});
