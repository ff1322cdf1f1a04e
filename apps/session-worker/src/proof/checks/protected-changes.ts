import { posix } from 'node:path';
import type { CheckpointStore } from '../../core/checkpoints/checkpoint-store.js';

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
  const pathspecs = pathspecsOf(patterns);
  // What the checks made before any agent had worked, such as a cache, is their own output.
  const madeByChecks = new Set(await store.changedFiles(baseline.tree, baseline.treeAfter, pathspecs, 'A'));
  const changed = new Set<string>();
  for (const tree of new Set(trees)) {
    // A formatter among the checks may have rewritten a file then. It is still protected, in either form.
    const unlikeFirst = new Set(await store.changedFiles(baseline.tree, tree, pathspecs));
    const unlikeRewritten = await store.changedFiles(baseline.treeAfter, tree, pathspecs);
    for (const file of unlikeRewritten)
      if (unlikeFirst.has(file) && !madeByChecks.has(file)) changed.add(file);
  }
  return [...changed];
}
