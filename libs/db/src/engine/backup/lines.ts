import { hash } from 'node:crypto';
import { z } from 'zod';
import { imageType, receipt } from '#events';

/**
 * An export is this line, then so many events, receipts and uploads. Without uploads it is version 1,
 * which every release reads.
 */
export const header = z.strictObject({
  format: z.literal('reprise-export'),
  version: z.literal([1, 2], 'this export needs a newer Reprise'),
  events: z.int().nonnegative(),
  receipts: z.int().nonnegative(),
  uploads: z.int().nonnegative().optional(),
});
export type Header = z.infer<typeof header>;

export const linesAfter = ({ events, receipts, uploads = 0 }: Header): number => events + receipts + uploads;

export const uploadLine = z.strictObject({
  id: z.string(),
  workspaceId: z.string(),
  type: imageType,
  base64: z.base64(),
});

export const receiptLine = z.strictObject({
  id: z.string(),
  source: z.string(),
  actor: z.string(),
  hash: z.string(),
  receipt,
});

const checksumOf = (record: object) => hash('sha256', JSON.stringify(record)).slice(0, 8);

/** Some readers of lines also break at Unicode's separators, which JSON leaves as they are. */
export const lineOf = (record: object): string =>
  `${JSON.stringify({ ...record, checksum: checksumOf(record) })
    .replaceAll('\u2028', '\\u2028')
    .replaceAll('\u2029', '\\u2029')}\n`;

/** A line without a checksum was changed on purpose, and is taken as it stands. */
export function recordOf(line: string): object {
  const { checksum, ...record } = z.record(z.string(), z.unknown()).parse(JSON.parse(line));
  if (checksum !== undefined && checksum !== checksumOf(record))
    throw new Error('It does not match its checksum.');
  return record;
}
