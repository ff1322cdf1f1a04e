import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { CheckpointStore } from '../checkpoints/checkpoint-store.js';
import { readablePath } from '../repositories/raw-paths.js';

const SHOWN = 30;

/** Files whose path holds the text, ignored ones aside. Those whose own name holds it come first. */
export async function findFiles(store: CheckpointStore, dir: string, text: string): Promise<string[]> {
  const wanted = text.toLowerCase();
  const { tracked, untracked } = await store.list();
  const all = [...new Set([...tracked, ...untracked])].map(readablePath);
  const isNamed = (path: string) => Number(posix.basename(path).toLowerCase().includes(wanted));
  const matches = all
    .filter((path) => path.toLowerCase().includes(wanted))
    .sort((a, b) => isNamed(b) - isNamed(a) || a.length - b.length);
  const shown: string[] = [];
  // A tracked file may have been deleted.
  for (const path of matches) if (shown.length < SHOWN && existsSync(join(dir, path))) shown.push(path);
  return shown;
}
