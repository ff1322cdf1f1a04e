import { expect, it } from 'vitest';
import { FLOODS } from '../../testing/floods.js';
import cases from './offer-cases.json' with { type: 'json' };
import { readOffer } from './read-offer.js';

it.each([
  ...cases,
  { reply: 'Ship **it**? [OPTION: Yes | No]', pick: 'one', options: ['Yes', 'No'], shown: 'Ship **it**?' },
  { reply: 'It said:\n> [OPTION: a | b]', options: [], shown: 'It said:\n> [OPTION: a | b]' },
  { reply: 'Like `[OPTION: a | b]`', options: [], shown: 'Like `[OPTION: a | b]`' },
  { reply: '````\n```\n[OPTION: a | b]', options: [], shown: '````\n```\n[OPTION: a | b]' },
])('reads $reply', ({ reply, pick, options, shown }) => {
  expect(readOffer(reply)).toEqual({ offer: pick ? { pick, options } : null, shown });
});

it.each(FLOODS)('finds the offer after a megabyte of %s', (_, flood) => {
  expect(readOffer(`${flood}x`).offer).toBeNull();
  expect(readOffer(`Said ${flood}x [OPTION: a | b]`).offer).toEqual({ pick: 'one', options: ['a', 'b'] });
});
