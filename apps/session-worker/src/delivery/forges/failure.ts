import { Refused, type ForgeProblem } from '#events';

/** The forge could not be asked, or said no. Its message says what to do. */
export class ForgeFailure extends Refused {
  constructor(
    readonly reason: ForgeProblem['code'],
    detail: string,
    readonly more: { status?: number; retryAt?: string } = {},
  ) {
    super('forge_failed', detail);
  }
}

/** The forge understood, and would say the same again. */
export const isRefusal = (error: unknown): error is ForgeFailure =>
  error instanceof ForgeFailure && error.reason === 'refused';

/** For `catch`, where a refusal is an answer. */
export const ifRefused =
  <Value>(value: Value) =>
  (error: unknown): Value => {
    if (isRefusal(error)) return value;
    throw error;
  };
