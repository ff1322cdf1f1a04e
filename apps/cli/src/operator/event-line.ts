import { shorten, type StoredEvent } from '#events';
import { plainLine } from '../terminal/terminal.js';

const isAnId = (key: string) => key.endsWith('Id') && key !== 'turnId' && key !== 'taskId';

/** One event on one line. `--json` has all of it. */
export function eventLine({ position, time, type, actor, data }: StoredEvent): string {
  const facts = Object.entries(data ?? {})
    .filter(([key, value]) => !isAnId(key) && value !== null && value !== false && value !== '')
    .map(([key, value]) => `${key}=${shorten(JSON.stringify(value), 60)}`);
  return plainLine(
    `${String(position).padStart(6)}  ${time}  ${type}  by ${actor}  ${shorten(facts.join(' '), 160)}`,
  ).trimEnd();
}
