import type { WorkspaceRow } from '#domain';
import { shorten, type Outcome } from '#events';
import { messageOf } from '#platform';
import { listable } from '../../core/checkpoints/checkpoints.js';
import type { ProcessScope } from '../../core/processes/process-scope.js';
import { Git } from '../../core/repositories/git.js';
import { unpopulatedIn } from '../../core/submodules/submodules.js';
import { checkoutAround, pathOf } from '../git/delivery.js';
import { uncommittedWorkIn } from '../submodules/commit.js';
import { followSubmodules } from '../submodules/follow.js';

const withWarning = <Moved extends { data: object }>(outcome: Moved, warning: string): Moved => ({
  ...outcome,
  data: { ...outcome.data, warning },
});

/** Once a branch has moved on from a commit: has its submodules follow, and adds to the outcome what was left behind. */
export async function conclude(
  scope: ProcessScope,
  { dir, path }: WorkspaceRow,
  from: string | null,
  outcome: Outcome,
): Promise<Outcome> {
  if (outcome.type === 'ChangesCommitted') {
    const git = new Git(scope, dir);
    const unseen = (await unpopulatedIn(git)).flatMap((folder) => (folder.hasFiles ? `${folder.path}/` : []));
    const left = [...(await uncommittedWorkIn(git)).map(pathOf), ...unseen];
    return left.length > 0 ? { ...outcome, data: { ...outcome.data, left: listable(left) } } : outcome;
  }
  if (from === null || (outcome.type !== 'BranchUpdated' && outcome.type !== 'BranchMerged')) return outcome;
  const isOwners = outcome.type === 'BranchMerged';
  const { git } = await checkoutAround(scope, isOwners ? path : dir);
  const ownerGit = isOwners ? git : git.at(path);
  const left = await followSubmodules({ git, ownerGit }, from).catch((error: unknown) => [
    `Its submodules were not updated: ${messageOf(error)}`,
  ]);
  if (left.length === 0) return outcome;
  const warning = shorten([outcome.data.warning, ...left].filter(Boolean).join(' '), 3000);
  return withWarning(outcome, warning);
}
