import { posix } from 'node:path';
import type { CheckpointStore } from '../checkpoints/checkpoint-store.js';

const SHOWN = 30;

/** Files whose path holds the text, ignored ones aside. Those whose own name holds it come first. */
export async function findFiles({ git }: CheckpointStore, text: string): Promise<string[]> {
  const wanted = text.toLowerCase();
  const [all, deleted] = await Promise.all([
    git.list('ls-files', '-z', '--cached', '--others', '--exclude-standard'),
    git.list('ls-files', '-z', '--deleted').then((paths) => new Set(paths)),
  ]);
  const isNamed = (path: string) => Number(posix.basename(path).toLowerCase().includes(wanted));
  return all
    .filter((path) => path.toLowerCase().includes(wanted) && !deleted.has(path))
    .sort((a, b) => isNamed(b) - isNamed(a) || a.length - b.length)
    .slice(0, SHOWN);
}
