import type { WorkspaceRow } from '#domain';
import { counted, type PullRequestLink } from '#events';
import { messageOf } from '#platform';
import type { ProcessScope } from '../../core/processes/process-scope.js';
import { Branch, uncommittedIn } from '../../core/repositories/branch.js';
import { readAddress } from '../forges/address.js';
import { fetch, remoteOf } from '../git/remote.js';
import { remoteAt } from './remotes.js';

/** What a workspace holds beyond the commit that was merged, as a sentence. */
export async function unmergedWork(
  scope: ProcessScope,
  workspace: WorkspaceRow,
  { program, url, number }: PullRequestLink,
  merged: string,
): Promise<string | null> {
  try {
    const branch = await Branch.open(scope, workspace);
    const { git, name } = branch;
    if ((await uncommittedIn(git)).length > 0) return 'It has uncommitted changes.';
    // Someone else may have pushed last, and the branch may be gone. The forge keeps a ref of its own.
    if ((await git.ask('cat-file', '-e', '--end-of-options', merged)) === null) {
      const ref = `refs/${program === 'gh' ? 'pull' : 'merge-requests'}/${number}/head`;
      await fetch(git, (await remoteAt(git, readAddress(url).path)) ?? (await remoteOf(branch)), ref);
    }
    const commits = await git.count(merged, `refs/heads/${name}`);
    return commits > 0 ? `It has ${counted(commits, 'commit')} that the pull request lacked.` : null;
  } catch (error) {
    return `Its folder could not be compared with what was merged. ${messageOf(error)}`;
  }
}
