import { casual } from 'chrono-node/en';

const MINUTE_MS = 60_000;
/** A message names a minute, and may come once more just after it. That is not tomorrow's reset. */
const JUST_PASSED_MS = 5 * MINUTE_MS;
const LONGEST_WAIT_MS = 62 * 24 * 60 * MINUTE_MS;

/** Only a time that comes right after such words is the reset. A message may hold others. */
const LEAD =
  /(?:resets?|resetting|refresh(?:es)?|renews?|try again|retry|available again|regain access|\buntil|\bwait)(?:[_-]?(?:after|delay|timestamp|in_seconds|at|in))?\b[\s"':=]*/gi;
const FILLER = /^(?:\s*\b(?:at|in|on|after|for|by|about|around|approximately)\b)*\s*~?$/i;
const EPOCH_SECONDS = /(?:\||resets?_?at\W+)(\d{10})\b/i;
const SPAN_SECONDS = /(?:retry-after:|resets?_in_seconds"?:)\s*(\d{1,7})\b(?![-:/ ]\w)/i;
const ZONE =
  /(?:(?<=\()[A-Z][a-z]+|\b(?:Africa|America|Asia|Atlantic|Australia|Europe|Pacific))(?:\/[A-Z][\w+-]+){1,2}/;

/** How far a zone's clocks are ahead of UTC at an instant, in minutes. It throws for an unknown zone. */
function offsetOf(timeZone: string, at: number): number {
  const text = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' }).format(at);
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(text) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

function parse(text: string, instant: number, timezone: number) {
  const [found] = casual.parse(text, { instant: new Date(instant), timezone }, { forwardDate: true });
  return found && FILLER.test(text.slice(0, found.index)) ? found.start : undefined;
}

function readPhrase(phrase: string, now: number, timeZone: string): number | undefined {
  // A bare "2 hours" is a span, as in "wait 2 hours".
  const text = /^\d[\d.]*\s*(?:[smhd](?![a-z])|sec|min|hour|hr|day|week)/i.test(phrase)
    ? `in ${phrase}`
    : phrase;
  const first = parse(text, now, offsetOf(timeZone, now));
  if (!first) return undefined;
  if ([...first.tags()].some((tag) => tag.startsWith('result/relativeDate'))) return first.date().getTime();

  // Which day it is depends on the zone that the text itself names.
  const named = first.isCertain('timezoneOffset') ? first.get('timezoneOffset') : null;
  const offset = named ?? offsetOf(timeZone, now);
  const wall =
    parse(text, /tomorrow|tonight|today/i.test(text) ? now : now - JUST_PASSED_MS, offset) ?? first;
  // With only a day named, the limit may end as that day begins.
  const minutesIn = wall.isCertain('hour') ? 0 : (wall.get('hour') ?? 0) * 60 + (wall.get('minute') ?? 0);
  const instant = wall.date().getTime() - minutesIn * MINUTE_MS;
  // The clocks may change between now and then.
  return named === null ? instant + (offset - offsetOf(timeZone, instant)) * MINUTE_MS : instant;
}

/** The reset that an error's text names, in epoch milliseconds. A time with no zone is the host's. */
export function resetTimeIn(text: string, now: number, hostTimeZone: string): number | undefined {
  const [epoch, span] = [EPOCH_SECONDS, SPAN_SECONDS].map((pattern) => pattern.exec(text)?.[1]);
  if (span && !epoch) return now + Number(span) * 1000;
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
