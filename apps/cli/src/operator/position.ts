import { InvalidArgumentError } from 'commander';

export function parsePosition(text: string): number {
  if (!/^\d{1,15}$/.test(text))
    throw new InvalidArgumentError('Give a position in the log, such as 0 or 1250.');
  return Number(text);
}
