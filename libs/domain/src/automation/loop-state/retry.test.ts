import { expect, it } from 'vitest';
import { isRetryDue } from './retry.js';

it.each([
  ['that has come', '2027-03-01T09:00:00.000Z', true],
  ['that was only just set', '2027-03-01T09:10:00.000Z', false],
  ['that was set before the clock went back', '2027-03-01T09:15:00.000Z', true],
])('judges a retry %s', (_, retryAt, isDue) => {
  expect(isRetryDue(retryAt, 600, '2027-03-01T09:00:00.000Z')).toBe(isDue);
});
