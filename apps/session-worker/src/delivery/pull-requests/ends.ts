import { baseRefsOf, type Branch } from '../../core/repositories/branch.js';

const nameOf = (ref: string) => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, '');

/** Null for the only remote. A token in the address is left out, since anyone can read a command line. */
export async function sourceOf({ git }: Branch, remote: string): Promise<string | null> {
  if ((await git.run('remote')) === remote) return null;
  return (await git.run('remote', 'get-url', '--', remote)).replace(/^(https?:\/\/)[^/]*@/, '$1');
}

/** The base branch as the forge knows it: one that no remote has goes by the name of the branch it tracks. */
export async function targetOf({ git, workspace }: Branch): Promise<string | null> {
  const [base, upstream] = await baseRefsOf(git, workspace.baseBranch);
  if (base === undefined) return null;
  const published = await git.run('for-each-ref', `refs/remotes/*/${nameOf(base)}`);
  return nameOf(published ? base : (upstream ?? base));
}
