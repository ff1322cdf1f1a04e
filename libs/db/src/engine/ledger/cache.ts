import { RowCache } from '#domain';
import type { Schema } from '../postgres/schema.js';
import type { Batch } from './batch.js';

const MAX_ROWS = 20_000;
const MAX_BYTES = 32 * 1024 * 1024;

/** The rows that a ledger keeps between commits. They are valid for as long as the log's head is this one. */
export interface Cache {
  head: Schema['logHead'];
  rows: RowCache;
  bytes: number;
  /** No other process wrote between this ledger's last two commits, so probably none has since. */
  isAlone: boolean;
}

export const isSmall = ({ rows, bytes }: Cache): boolean => rows.size < MAX_ROWS && bytes < MAX_BYTES;

export function cacheAt(head: Cache['head'], last: Cache | undefined): Cache {
  const isValid = last?.head.position === head.position && last.head.generation === head.generation;
  return isValid ? { ...last, isAlone: true } : { head, rows: new RowCache(), bytes: 0, isAlone: false };
}

export const cacheAfter = (batch: Batch, before: Cache): Cache => ({
  ...before,
  head: { ...before.head, position: batch.position },
  bytes: before.bytes + batch.bytes,
});
