import { Cron } from 'croner';

interface Recurrence {
  expression: string;
  timeZone: string;
}

/** A time that the clocks skip comes when they jump, and one that they repeat comes once. Undefined if there is none. */
export function nextRun({ expression, timeZone }: Recurrence, after: string): string | undefined {
  return new Cron(expression, { timezone: timeZone, mode: '5-part' }).nextRun(new Date(after))?.toISOString();
}

/** Why it cannot be run, naming the field. */
export function faultOf(cron: Recurrence, now: string): string | undefined {
  try {
    new Intl.DateTimeFormat('en', { timeZone: cron.timeZone });
  } catch {
    return `timeZone: there is no time zone "${cron.timeZone}". Write it like "Europe/Paris".`;
  }
  // The library would also take a nickname, or a date.
  if (cron.expression.trim().split(/\s+/).length !== 5 || cron.expression.includes(':'))
    return 'expression: give five fields, for minute, hour, day of month, month and day of week.';
  try {
    return nextRun(cron, now) ? undefined : 'expression: that time never comes.';
  } catch (error) {
    return `expression: ${String(error).replace(/^.*CronPattern: /, '')}`;
  }
}
