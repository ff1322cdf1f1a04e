import { Refused } from '#events';
import { messageOf } from '#platform';
import { uncommittedIn } from '../../core/repositories/branch.js';
import type { Git } from '../../core/repositories/git.js';
import type { Submodule } from '../../core/submodules/submodules.js';

/** Whatever `submodule.NAME.ignore` says, since the diff shows it all. */
export const uncommittedWorkIn = (git: Git): Promise<string[]> =>
  uncommittedIn(git, '--ignore-submodules=none');

/** The owner may have said who they are in the outer repository alone. */
async function borrowedIdentity(git: Git, outer: Git): Promise<string[]> {
  const settings: string[] = [];
  for (const key of ['user.name', 'user.email']) {
    const value = (await git.ask('config', key)) === null && (await outer.ask('config', key));
    if (value) settings.push(`${key}=${value}`);
  }
  return settings;
}

/** Commits in each submodule that has changes, innermost first, and then in the outer repository. */
export async function commitThroughSubmodules(
  outer: Git,
  submodules: Submodule[],
  commitIn: (git: Git, settings: string[]) => Promise<void>,
): Promise<void> {
  const committed: string[] = [];
  let where = '';
  try {
    for (const { git, path } of submodules.toReversed()) {
      if ((await uncommittedWorkIn(git)).length === 0) continue;
      where = `In the submodule ${path}, `;
      await commitIn(git, await borrowedIdentity(git, outer));
      committed.push(path);
    }
    where = '';
    await commitIn(outer, []);
  } catch (error) {
    const done =
      committed.length > 0
        ? `The changes in ${committed.join(', ')} were committed there, and the next commit records them. `
        : '';
    throw new Refused('git_failed', done + where + messageOf(error));
  }
}
