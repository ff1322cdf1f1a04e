import type { ShownEntry } from './live-text';

/** The entry that a search found: its position, and the text in it that matched. */
export interface Found {
  position: number;
  match?: string;
}

/** A long reply is several rows, of which this is the one that holds the match. */
export function rowOf({ position, match = '' }: Found, rows: ShownEntry[]): ShownEntry | undefined {
  const own = rows.filter((row) => row.position === position);
  return own.find(({ text }) => text.includes(match)) ?? own[0];
}
