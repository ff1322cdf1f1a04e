import type { Git } from '../../core/repositories/git.js';

const FAST_FORWARD: Record<string, string> = { false: '--no-ff', only: '--ff-only' };

/** How the owner has set git to merge into this branch, as flags. */
export async function mergeOptionsOf(git: Git, branch: string): Promise<string[]> {
  const keys = ['merge.ff', 'merge.verifySignatures', `branch.${branch}.mergeOptions`];
  const [fastForward, verifies, options] = await Promise.all(
    keys.map((key) => git.ask('config', '--type=bool-or-str', '--get', key)),
  );
  return [
    FAST_FORWARD[fastForward ?? ''],
    verifies === 'true' && '--verify-signatures',
    ...(options?.split(/\s+/) ?? []),
  ].flatMap((option) => option || []);
}

const fastForwardRule = (options: string[]) =>
  options.findLast((option) => ['--ff', '--ff-only', '--no-ff'].includes(option));

export const neverFastForwards = (options: string[]): boolean => fastForwardRule(options) === '--no-ff';

export const onlyFastForwards = (options: string[]): boolean => fastForwardRule(options) === '--ff-only';
