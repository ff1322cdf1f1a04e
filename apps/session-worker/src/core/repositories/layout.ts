import { isOutsideRepository, type Git } from './git.js';

export const isBare = async (git: Git): Promise<boolean> =>
  (await git.run('rev-parse', '--is-bare-repository')) === 'true';

/** The top of the checkout, or a bare repository itself. Null outside a repository. */
export async function rootOf(git: Git): Promise<string | null> {
  try {
    return await git.run('rev-parse', '--show-toplevel');
  } catch (error) {
    if (isOutsideRepository(error)) return null;
    if (await isBare(git)) return git.run('rev-parse', '--absolute-git-dir');
    throw new Error('this is git’s own folder. Give the checkout’s path.', { cause: error });
  }
}
