import { expect, it } from 'vitest';
import { readAddress } from './address.js';
import { limitedUntil, lowUntil, readAnswer } from './answer.js';

const answer = (status, headers, body = '') =>
  readAnswer(`HTTP/2.0 ${status} Words\n${headers.map((line) => `${line}\r\n`).join('')}\r\n${body}`);

it.each([
  [answer(403, ['Retry-After: 30'], 'You have exceeded a secondary rate limit.'), 31_000],
  [answer(403, ['Date: today', 'X-Ratelimit-Remaining: 0', 'X-Ratelimit-Reset: 9']), 9000],
  [answer(429, []), 61_000],
  [answer(403, ['X-Ratelimit-Remaining: 4000'], 'Must have push access.'), undefined],
])('tells a rate limit from a refusal, and when it ends: %#', (given, until) => {
  expect(limitedUntil(given, 1000)).toBe(until);
});

it('leaves the last tenth of a rate limit to the owner', () => {
  const left = (count) =>
    answer(200, ['Ratelimit-Limit: 100', `Ratelimit-Remaining: ${count}`, 'Ratelimit-Reset: 9']);

  expect([lowUntil(left(10), 0), lowUntil(left(9), 0), lowUntil(answer(200, []), 0)]).toEqual([
    undefined,
    9000,
    undefined,
  ]);
});

it.each([
  ['https://github.com/acme/app/pull/7/files#diff', 'acme/app', false],
  ['https://github.com/acme/issues/issues/7/', 'acme/issues', true],
  ['https://gitlab.com/a/b/c/-/merge_requests/7?tab=x', 'a/b/c', false],
  ['https://gitlab.com/a/b/-/work_items/7', 'a/b', true],
])('reads %s', (address, path, isIssue) => {
  expect(readAddress(address)).toMatchObject({ path, item: { isIssue, number: 7 } });
});
