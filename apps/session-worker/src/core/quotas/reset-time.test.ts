import { expect, it } from 'vitest';
import { resetTimeIn } from './reset-time.js';

function read(text, now = '2027-04-20T10:00:00Z') {
  const time = resetTimeIn(text, Date.parse(now), 'Europe/Paris');
  return time === undefined ? null : new Date(time).toISOString().replace('.000', '');
}

it.each([
  ['resets 1:30am (Asia/Dhaka)', '2027-04-20T19:30:00Z'],
  ['resets Apr 23 at 4pm (America/Recife)', '2027-04-23T19:00:00Z'],
  ['resets Apr 23, 4pm (America/Argentina/Buenos_Aires)', '2027-04-23T19:00:00Z'],
  ['resets 3pm (Asia/Kolkata)', '2027-04-21T09:30:00Z'],
  ['resets 12pm (UTC)', '2027-04-20T12:00:00Z'],
  ['resets 12am (UTC)', '2027-04-21T00:00:00Z'],
  ['Your limit will reset at 9pm (Etc/GMT+3).', '2027-04-21T00:00:00Z'],
  ['Your limit will reset at 5 pm PDT.', '2027-04-21T00:00:00Z'],
  ['resets at 17:42 UTC', '2027-04-20T17:42:00Z'],
  ['resets at 3pm UTC+2', '2027-04-20T13:00:00Z'],
  ['resets at midnight', '2027-04-20T22:00:00Z'],
  ['resets tomorrow at 9am', '2027-04-21T07:00:00Z'],
  ['resets Monday 9:00', '2027-04-26T07:00:00Z'],
  ['resets on May 1', '2027-04-30T22:00:00Z'],
  ['Try again at 11:00 AM.', '2027-04-21T09:00:00Z'],
  ['Try again at 5:42\u202FPM.', '2027-04-20T15:42:00Z'],
  ['Upgrade to Pro, or try again at Apr 23rd, 2027 5:42 PM.', '2027-04-23T15:42:00Z'],
  ['You will regain access on 2027-05-01 at 00:00 UTC.', '2027-05-01T00:00:00Z'],
  ['Blocked until 2027-04-23T12:00:00+02:00', '2027-04-23T10:00:00Z'],
  ['"resets_at": "2027-04-23T12:00:00Z"', '2027-04-23T12:00:00Z'],
  ['"resets_at":1808481600', '2027-04-23T12:00:00Z'],
  ['Claude AI usage limit reached|1808481600', '2027-04-23T12:00:00Z'],
  ['Your 5-hour limit resets in 2h 30m', '2027-04-20T12:30:00Z'],
  ['Try again in 1 day, 2 hours and 3 minutes.', '2027-04-21T12:03:00Z'],
  ['Try again in an hour.', '2027-04-20T11:00:00Z'],
  ['Try again in 3 days.', '2027-04-23T10:00:00Z'],
  ['Please wait 1.5 hours.', '2027-04-20T11:30:00Z'],
  ['Please retry in 90s.', '2027-04-20T10:01:30Z'],
  ['Retry after 45 minutes', '2027-04-20T10:45:00Z'],
  ['"resets_in_seconds":3600', '2027-04-20T11:00:00Z'],
  ['Retry-After: 3600', '2027-04-20T11:00:00Z'],
  ['Retry-After: Tue, 20 Apr 2027 12:00:00 GMT', '2027-04-20T12:00:00Z'],
  ['"quotaResetDelay": "2h3m4s"', '2027-04-20T12:03:04Z'],
  ['"quotaResetTimeStamp": "2027-04-23T12:00:00Z"', '2027-04-23T12:00:00Z'],
  ['Wait for your limit to reset, or upgrade now. Resets at 5pm.', '2027-04-20T15:00:00Z'],
  ['Try again later. Limit: 200 requests per 1 day', null],
  ['Since 9am you have used your 5 hours. Try again later.', null],
  ['resets 3pm (Mars/Olympus)', null],
  ['resets Apr 1, 2027 at 4pm', null],
])('reads “%s”', (text, expected) => {
  expect(read(text)).toBe(expected);
});

it.each([
  [
    'across a change of the clocks',
    'resets Mar 29 at 9am (Europe/Paris)',
    '2027-03-26T10:00:00Z',
    '2027-03-29T07:00:00Z',
  ],
  [
    'overnight, as the clocks go back',
    'Try again at 9:00 AM.',
    '2027-10-30T20:00:00Z',
    '2027-10-31T08:00:00Z',
  ],
  [
    'as a span, whatever the clocks do',
    'Try again in 3 days.',
    '2027-03-26T10:00:00Z',
    '2027-03-29T10:00:00Z',
  ],
  ['by the day in its own zone', 'resets at 5 pm PDT', '2027-04-20T23:00:00Z', '2027-04-21T00:00:00Z'],
  [
    'as just past, and not as next week',
    'resets Tue 4pm (UTC)',
    '2027-04-20T16:01:00Z',
    '2027-04-20T16:00:00Z',
  ],
  ['in the next year', 'resets Jan 2 at 4pm (UTC)', '2027-12-30T10:00:00Z', '2028-01-02T16:00:00Z'],
  [
    'as just past, and not as tomorrow',
    'Try again at 5:42 PM.',
    '2027-04-20T15:42:40Z',
    '2027-04-20T15:42:00Z',
  ],
])('reads a reset %s', (_, text, now, expected) => {
  expect(read(text, now)).toBe(expected);
});
