import { lstat, mkdir, readFile, rm, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { parentsOf } from '../../core/repositories/obstacles.js';
import type { Checkout } from './delivery.js';

/** A file or a link, as `diff-tree` and `update-index` write its mode. Not a submodule, and not nothing. */
const isBlob = (mode = '') => /^1[02]0/.test(mode);

async function changesBetween({ git }: Checkout, from: string, to: string) {
  const raw = await git.run('diff-tree', '-r', '-z', '--no-renames', from, to);
  return [...raw.matchAll(/:(\d+) (\d+) \w+ (\w+) \w\0([^\0]+)\0/g)].map(
    ([, oldMode, mode, blob, path = '']) => ({
      path,
      existed: isBlob(oldMode),
      entry: isBlob(mode) ? `${mode} ${blob}\t${path}` : null,
    }),
  );
}

/** Git was interrupted while it wrote this file, so the file is the beginning of its new version. */
async function isHalfWritten({ git, root }: Checkout, to: string, path: string): Promise<boolean> {
  if (!(await lstat(join(root, path))).isFile()) return false;
  // The cut may have split a character.
  const text = (await readFile(join(root, path), 'utf8')).replace(/\uFFFD$/, '');
  return text === '' || (await git.run('cat-file', '--filters', `${to}:${path}`)).startsWith(text);
}

async function removeWithEmptyParents(root: string, path: string): Promise<void> {
  await rm(join(root, path), { force: true });
  for (const parent of parentsOf(path)) await rmdir(join(root, parent)).catch(() => undefined);
}

/**
 * Takes back a fast-forward that wrote files but did not move the branch. It removes only what `to` holds, and
 * writes only where nothing is, so an edit that was made since stays. Safe to repeat.
 */
export async function undoFastForward(
  checkout: Checkout,
  { from, to }: { from: string; to: string },
  scratch: string,
): Promise<void> {
  const { git, root } = checkout;
  const changes = await changesBetween(checkout, from, to);
  // Git writes the index in one step, after the files.
  const staged = new Set(await git.list('diff-index', '-z', '--cached', '--name-only', from, '--'));
  if (changes.some(({ path }) => staged.has(path))) await git.run('read-tree', '-m', '-i', to, from);

  await mkdir(scratch, { recursive: true });
  const index = join(scratch, 'index');
  for (const file of [index, `${index}.lock`]) await rm(file, { force: true });
  const wanted = git.with({ GIT_INDEX_FILE: index });
  await wanted.feed(
    changes.flatMap(({ entry }) => entry ?? []),
    'update-index',
    '-z',
    '--index-info',
  );
  await wanted.ask('update-index', '-q', '--refresh');
  const [missing, different] = await Promise.all(
    ['D', 'd'].map(
      async (filter) =>
        new Set(await wanted.list('diff-files', '-z', '--name-only', `--diff-filter=${filter}`)),
    ),
  );
  await git.ask('update-index', '-q', '--refresh');
  const notAsBefore = new Set(await git.list('diff-files', '-z', '--name-only'));

  for (const { path, existed, entry } of changes) {
    if (entry === null || missing?.has(path) || (existed && !notAsBefore.has(path))) continue;
    if (!different?.has(path) || (await isHalfWritten(checkout, to, path)))
      await removeWithEmptyParents(root, path);
  }
  const gone = new Set(await git.list('diff-files', '-z', '--name-only', '--diff-filter=D'));
  const restorable = changes.filter(({ path, existed }) => existed && gone.has(path)).map(({ path }) => path);
  await git.feed(restorable, 'checkout-index', '--index', '-z', '--stdin');
}
