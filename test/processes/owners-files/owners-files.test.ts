import { expect, it } from 'vitest';
import { Dice } from '../../chaos/dice.js';
import { startReprise } from '../../support/lifecycle.js';
import { Moves } from './moves.js';
import { Owner } from './owner.js';

const seed = process.env.FILES_SEED ?? '1';
const rounds = Number(process.env.FILES_ROUNDS ?? 3);

const ROUND = [
  'edit',
  'edit',
  'edit',
  'turn',
  'rewind',
  'rewind',
  'undo',
  'undo',
  'commit',
  'merge',
  'purgeAndRestore',
  'amend',
] as const;
/** With no kills, so that each operation is seen to succeed however the others were cut. */
const LAST_ROUND = ['rewind', 'turn', 'rewind', 'undo', 'turn', 'commit', 'purgeAndRestore'] as const;

it(
  `loses no content without a question, whatever the owner does (seed ${seed})`,
  { timeout: 0 },
  async () => {
    const dice = new Dice(seed);
    const owner = await Owner.begin(await startReprise(), dice);
    const moves = new Moves(owner);
    await moves.turn(false);

    for (let round = 1; round <= rounds + 1; round++) {
      for (const name of round > rounds ? LAST_ROUND : dice.shuffle(ROUND)) {
        const cut = round <= rounds && dice.below(4) === 0;
        const move = async () => moves[name](cut);
        // The owner may overwrite their own text.
        await (name === 'edit' ? move() : owner.expectNoLoss(move)).catch((cause) => {
          throw new Error(`In round ${round}, at ${name}${cut ? ' with a kill' : ''}`, { cause });
        });
        owner.expectCleanCheckout();
      }
    }

    expect([...moves.seen]).toEqual(
      expect.arrayContaining(['/rewind done', '/rewind/undo done', '/git/commit done', '/purge done']),
    );
  },
);
