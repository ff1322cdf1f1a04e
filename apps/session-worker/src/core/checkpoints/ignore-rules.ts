import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { WorkspaceRow } from '#domain';
import { Git } from '../repositories/git.js';
import type { ProcessScope } from '../processes/process-scope.js';

const asRule = (path: string) => `/${path.replace(/[\\*?[ ]/g, '\\$&').replaceAll('\n', '?')}\n`;

/** What the folder's repository ignores by rules that are not in the folder. `commonDir` is a worktree's repository. */
export async function outsideIgnoreRules(
  scope: ProcessScope,
  { dir, baseCommit }: WorkspaceRow,
  commonDir: string | undefined,
): Promise<string | Buffer> {
  if (commonDir !== undefined) {
    const excludes = join(commonDir, 'info', 'exclude');
    return existsSync(excludes) ? readFile(excludes) : '';
  }
  if (baseCommit === null && !existsSync(join(dir, '.git'))) return '';
  const git = new Git(scope, dir);
  // A folder that its repository ignores as a whole is a plain folder.
  const isPlain = await git.ask('check-ignore', '--quiet', '.').then(
    (answer) => answer !== null,
    () => true,
  );
  return isPlain
    ? ''
    : (await git.list('ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'))
        .map(asRule)
        .join('');
}
