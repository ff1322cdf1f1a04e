/** A failure whose message tells the user what to do. It is shown without a stack trace. */
export class ExplainedError extends Error {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const stackOf = (error: unknown): string | undefined =>
  error instanceof Error ? error.stack : undefined;

export const hasCode = (error: unknown, ...codes: string[]): boolean =>
  error instanceof Error && 'code' in error && codes.includes(String(error.code));
