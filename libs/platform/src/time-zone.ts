export const localTimeZone = (): string => new Intl.DateTimeFormat().resolvedOptions().timeZone;
