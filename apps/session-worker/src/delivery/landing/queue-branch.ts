import type { OperationRow } from '#domain';
import { Refused, type OperationAction } from '#events';
import { baseRefsOf, type Branch } from '../../core/repositories/branch.js';
import type { Delivery } from '../git/delivery.js';
import { commitLeftover, provenTip } from '../git/unattended.js';
import { uncommittedWorkIn } from '../submodules/commit.js';

type Land = Extract<OperationAction, { kind: 'land' }>;

/** Answers with the commit that is to land. Safe to repeat. */
export async function commitToLand(
  delivery: Delivery,
  branch: Branch,
  { action: { proven }, move }: Pick<OperationRow, 'move'> & { action: Land },
  treeNow: () => Promise<string | null>,
): Promise<string> {
  const { git, workspace } = branch;
  const [base] = await baseRefsOf(git, workspace.baseBranch);
  if (!base?.startsWith('refs/heads/'))
    throw new Refused(
      'base_missing',
      `It can land only on a local branch, and there is none named ${workspace.baseBranch}.`,
    );
  if (proven) await commitLeftover(delivery, branch, move);
  else if ((await uncommittedWorkIn(git)).length > 0) throw new Refused('uncommitted_changes');
  const tip = await provenTip(branch, proven?.tree, treeNow);
  if (!proven && (await git.count(base, tip)) === 0) throw new Refused('nothing_to_merge');
  return tip;
}
