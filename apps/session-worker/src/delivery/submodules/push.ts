import { Refused, shorten } from '#events';
import { messageOf } from '#platform';
import type { Branch } from '../../core/repositories/branch.js';
import type { Git } from '../../core/repositories/git.js';
import { hasCommit } from '../../core/submodules/copies.js';
import { isPopulated, recordedIn, submodulesOf, type Submodule } from '../../core/submodules/submodules.js';

const hasUnpushed = async (git: Git, tip: string, ...paths: string[]) =>
  (await git.run('--literal-pathspecs', 'rev-list', '-1', tip, '--not', '--remotes', '--', ...paths)) !== '';

/** What the outgoing commits record, and no remote of the submodule has. Innermost first. */
async function unpushedBelow(git: Git, tip: string, parent: Submodule | null): Promise<Submodule[]> {
  const unpushed: Submodule[] = [];
  for (const submodule of await submodulesOf(git, parent)) {
    const { git: inner, holder } = submodule;
    const commit =
      isPopulated(inner) && (await hasUnpushed(holder, tip, inner.dir)) && (await recordedIn(tip, submodule));
    if (commit && (await hasCommit(inner, commit)) && (await hasUnpushed(inner, commit)))
      unpushed.push(...(await unpushedBelow(inner, commit, submodule)), { ...submodule, commit });
  }
  return unpushed;
}

async function pushTo(ref: string, { git, commit }: Submodule, settings: string[]): Promise<void> {
  const remotes = (await git.run('remote')).split('\n');
  const remote = [await git.ask('config', 'remote.pushDefault'), 'origin', remotes[0]].find(
    (name) => name && remotes.includes(name),
  );
  if (!remote) throw new Error('It has no remote.');
  await git.runForOwner(['push', '--quiet', '--', remote, `${commit}:${ref}`], '', settings);
}

/** Nobody could check out a branch that records a commit which only this machine has. Answers with the paths that it pushed. */
export async function pushSubmodules(
  { git, name, workspace }: Branch,
  settings: string[],
): Promise<string[]> {
  const ref = `refs/heads/${name}`;
  const pushed: string[] = [];
  for (const submodule of await unpushedBelow(git, ref, null)) {
    const refusal = (cause: string) =>
      new Refused(
        'submodule_not_pushed',
        `The branch records a commit of the submodule ${submodule.path} that no remote has. Push that commit, then push again. ${cause}`.trim() +
          (pushed.length > 0 ? `\nAlready pushed: ${pushed.join(', ')}.` : ''),
      );
    // The branch is then the owner's own, and its name may be that of the submodule's main line.
    if (workspace.isolation === 'none') throw refusal('');
    await pushTo(ref, submodule, settings).catch((error: unknown) => {
      throw refusal(shorten(messageOf(error), 2000));
    });
    pushed.push(submodule.path);
  }
  return pushed;
}
