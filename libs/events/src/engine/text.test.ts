import fc from 'fast-check';
import { expect, it } from 'vitest';
import { storable, storableData } from './text.js';

it('cleans data as it cleans text, whatever looks like an escape in it', () => {
  const piece = fc.constantFrom('\0', '\\', '\ud83d', '\ude00', 'u0000', 'ud83d', '"', '\n', 'é');
  fc.assert(
    fc.property(fc.string({ unit: piece }), (text) => {
      expect(storableData({ [text]: [text] })).toEqual({ [storable(text)]: [storable(text)] });
    }),
    { seed: 1, numRuns: 1000 },
  );
});
