import { casual } from 'chrono-node/en';

const MINUTE_MS = 60_000;
/** A message names a minute, and may come once more just after it. That is not tomorrow's reset. */
const JUST_PASSED_MS = 5 * MINUTE_MS;
const LONGEST_WAIT_MS = 62 * 24 * 60 * MINUTE_MS;

/** Only a time that follows such words is the reset. A message may hold others. */
const LEAD =
  /\b(?:resets?|resetting|refresh(?:es)?|renews?|try again|retry(?:.?after|.?delay)?|available again|regain access|until|wait)(?:_?(?:at|in))?\b[\s"':=]*/gi;
const EPOCH_SECONDS = /(?:\||resets?_?at\W+)(\d{10})\b/i;
const ZONE =
  /(?:(?<=\()[A-Z][a-z]+|\b(?:Africa|America|Asia|Atlantic|Australia|Europe|Pacific))(?:\/[A-Z][\w+-]+){1,2}/;

/** How far a zone's clocks are ahead of UTC at an instant, in minutes. It throws for an unknown zone. */
function offsetOf(timeZone: string, at: number): number {
  const text = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' }).format(at);
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(text) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

function readPhrase(phrase: string, now: number, timeZone: string): number | undefined {
  const timezone = offsetOf(timeZone, now);
  const parse = (text: string, instant: number) =>
    casual.parse(text, { instant: new Date(instant), timezone }, { forwardDate: true })[0];
  // A bare "2 hours" is a span, as in "wait 2 hours".
  const text = /^\d[\d.]*\s*(?:[smhd](?![a-z])|sec|min|hour|hr|day|week)/i.test(phrase)
    ? `in ${phrase}`
    : phrase;
  const start = parse(text, now)?.start;
  if (!start) return undefined;
  if (start.tags().has('result/relativeDate') || start.tags().has('result/relativeDateAndTime'))
    return start.date().getTime();

  const namesDay = start.isCertain('day') || start.isCertain('weekday');
  const wall = namesDay ? start : (parse(text, now - JUST_PASSED_MS)?.start ?? start);
  // With only a day named, the limit may end as that day begins.
  const hoursIn = wall.isCertain('hour') ? 0 : (wall.get('hour') ?? 0) * 60 + (wall.get('minute') ?? 0);
  const instant = wall.date().getTime() - hoursIn * MINUTE_MS;
  // The clocks may change between now and then.
  return wall.isCertain('timezoneOffset')
    ? instant
    : instant + (timezone - offsetOf(timeZone, instant)) * MINUTE_MS;
}

/** The reset that an error's text names, in epoch milliseconds. A time with no zone is the host's. */
export function resetTimeIn(text: string, now: number, hostTimeZone: string): number | undefined {
  const epoch = EPOCH_SECONDS.exec(text)?.[1];
  const phrases = text
    .split(LEAD)
    .slice(1)
    .map((rest) => rest.slice(0, 100).replace(/\s/g, ' '));
  try {
    const times = epoch
      ? [Number(epoch) * 1000]
      : phrases.map((phrase) => readPhrase(phrase, now, ZONE.exec(phrase)?.[0] ?? hostTimeZone));
    return times.find(
      (time) => time !== undefined && time > now - JUST_PASSED_MS && time < now + LONGEST_WAIT_MS,
    );
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
