import { posix } from 'node:path';
import type { CheckpointStore } from '../checkpoints/checkpoint-store.js';

/**
 * Git has two kinds of pattern. In one "*" crosses folders, in the other "**" may match none.
 * A file that either matches is protected.
 */
const pathspecsOf = (patterns: string[]) =>
  patterns
    .map((pattern) => posix.normalize(pattern))
    .flatMap((pattern) => [`:(top)${pattern}`, `:(top,glob)${pattern}`]);

/** Protected files that differ from the baseline in any of these trees. */
export async function protectedChanges(
  store: CheckpointStore,
  patterns: string[],
  baseline: { tree: string; treeAfter: string },
  trees: string[],
): Promise<string[]> {
  const changedIn = (tree: string) => store.changedFiles(baseline.tree, tree, pathspecsOf(patterns));
  // What the checks wrote before any agent had worked, such as a cache, is their own output.
  const writtenByChecks = new Set(await changedIn(baseline.treeAfter));
  const changed = await Promise.all([...new Set(trees)].map(changedIn));
  return [...new Set(changed.flat())].filter((file) => !writtenByChecks.has(file));
}
