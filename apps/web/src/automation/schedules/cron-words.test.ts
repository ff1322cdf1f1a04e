import { expect, it } from 'vitest';
import { cronInWords } from './cron-words';

it.each([
  ['0 7 * * 1-5', 'At 07:00, Monday through Friday'],
  [' 30 21  * * * ', 'At 21:30, every day'],
  ['*/15 * * * *', 'Every 15 minutes'],
  ['0 25 * * *', null],
  ['0 9 * * * *', null],
  ['every day', null],
])('says "%s" as %j', (expression, words) => {
  expect(cronInWords(expression)).toBe(words);
});
