import type { WorkspaceRow } from '#domain';
import { counted } from '#events';
import { messageOf } from '#platform';
import type { ProcessScope } from '../../core/processes/process-scope.js';
import { Branch, uncommittedIn } from '../../core/repositories/branch.js';

/** What a workspace holds beyond the commit that was merged, as a sentence. */
export async function unmergedWork(
  scope: ProcessScope,
  workspace: WorkspaceRow,
  merged: string,
): Promise<string | null> {
  try {
    const { git, name } = await Branch.open(scope, workspace);
    if ((await uncommittedIn(git)).length > 0) return 'It has uncommitted changes.';
    // Someone else may have pushed last. What was pushed from here then lies below their commit.
    const isHere = (await git.ask('cat-file', '-e', '--end-of-options', merged)) !== null;
    const commits = Number(
      await git.run(
        'rev-list',
        '--count',
        `refs/heads/${name}`,
        '--not',
        isHere ? merged : '--remotes',
        '--',
      ),
    );
    return commits > 0 ? `It has ${counted(commits, 'commit')} that the pull request lacked.` : null;
  } catch (error) {
    return `Its folder could not be compared with what was merged. ${messageOf(error)}`;
  }
}
