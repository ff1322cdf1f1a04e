import { ConsoleLogger } from '@nestjs/common';

/** The context of the only routine lines that are printed. Nest's own, one for each route and module, are not. */
export const ACTIVITY = 'Activity';

class ServiceLogger extends ConsoleLogger {
  override log(message: unknown, ...more: unknown[]): void {
    if (this.options.json && more.at(-1) === ACTIVITY) super.log(message, ...more);
  }
}

let isQuiet = false;

/** Has the services that start after this log as on a terminal, wherever their output goes. */
export function logQuietly(): void {
  isQuiet = true;
}

/** On a terminal, readable warnings and errors. Anywhere else, JSON, with the activity too. */
export const serviceLogger = (): ConsoleLogger =>
  new ServiceLogger({
    prefix: 'Reprise',
    json: !process.stdout.isTTY && !isQuiet,
    ...(!process.stdout.isTTY && { colors: false }),
    flattenParams: true,
    logLevels: ['log', 'warn', 'error', 'fatal'],
  });
