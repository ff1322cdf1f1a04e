import { ConsoleLogger } from '@nestjs/common';

/** Warnings and errors: readable on a terminal, JSON anywhere else. */
export const serviceLogger = (): ConsoleLogger =>
  new ConsoleLogger({
    prefix: 'Reprise',
    json: !process.stdout.isTTY,
    logLevels: ['warn', 'error', 'fatal'],
  });
