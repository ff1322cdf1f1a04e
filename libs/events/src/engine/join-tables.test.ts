import { expect, it } from 'vitest';
import { joinTables } from './join-tables.js';

it('joins tables, and refuses a name that two of them declare', () => {
  expect(joinTables({ TaskAdded: 1 }, { TurnEnded: 2 })).toEqual({ TaskAdded: 1, TurnEnded: 2 });
  expect(() => joinTables({ TaskAdded: 1 }, { TurnEnded: 2 }, { TaskAdded: 3 })).toThrow(
    'TaskAdded is declared twice.',
  );
});
