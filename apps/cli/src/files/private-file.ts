import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { z } from 'zod';

/** Replaces a file with JSON that only its owner can read. No reader sees it half written. */
export function writePrivateJson(file: string, value: unknown): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // Services on one home may write the same file at once.
  const draft = `${file}.${randomUUID()}.draft`;
  try {
    writeFileSync(draft, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600, flush: true });
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

export const readJson = <Shape extends z.ZodType>(file: string, shape: Shape): z.infer<Shape> | undefined =>
  existsSync(file) ? shape.parse(JSON.parse(readFileSync(file, 'utf8'))) : undefined;
