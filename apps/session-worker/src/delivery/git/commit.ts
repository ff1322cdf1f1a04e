import { Refused, type NewCommit } from '#events';
import { listable } from '../../core/checkpoints/checkpoints.js';
import { conflictsIn, uncommittedIn, type Branch } from '../../core/repositories/branch.js';
import { newlyMarked } from './conflict-markers.js';
import { checkoutAround, type Delivery } from './delivery.js';

export async function commit(
  { scope, plan }: Delivery,
  { git, name, workspace }: Branch,
  { message, allowConflictMarkers }: NewCommit,
): Promise<string> {
  const conflicts = await conflictsIn(git);
  if (conflicts.length > 0)
    throw new Refused(
      'merge_conflict',
      'A merge is under way, with conflicts. Hand them to the agent, or resolve them.',
      { files: listable(conflicts) },
    );
  const uncommitted = await uncommittedIn(git);
  if (uncommitted.length === 0) throw new Refused('nothing_to_commit');
  const marked = allowConflictMarkers
    ? []
    : await newlyMarked(await checkoutAround(scope, workspace.dir), uncommitted);
  if (marked.length > 0) throw new Refused('conflict_markers', undefined, { files: listable(marked) });

  await plan({ branch: name, from: await git.tipOf(name) });
  await git.runForOwner(['add', '--all', '--', '.']);
  // In a part of a repository, what the owner has staged elsewhere is not this workspace's.
  const only = (await git.run('rev-parse', '--show-prefix')) === '' ? [] : ['--', '.'];
  await git.runForOwner(['commit', '--quiet', '--cleanup=whitespace', '--file=-', ...only], message);
  return git.run('rev-parse', `refs/heads/${name}`);
}
