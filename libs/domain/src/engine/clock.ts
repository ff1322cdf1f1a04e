/** The clocks of two hosts may differ by this much, with neither of them wrong. */
export const CLOCK_SLACK_MS = 60_000;

/** Whether something that has happened now lies in the future. A wait that began then would last as long as the jump. */
export const clockWentBack = (happenedAt: string, now: string): boolean =>
  Date.parse(happenedAt) - Date.parse(now) > CLOCK_SLACK_MS;
