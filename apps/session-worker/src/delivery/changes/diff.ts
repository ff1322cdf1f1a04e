import {
  characterBoundary,
  keepEnds,
  storable,
  type ChangedFile,
  type ChangedFilesView,
  type ChangesQuery,
  type ChangesView,
} from '#events';
import type { Git } from '../../core/repositories/git.js';

/** However JSON escapes it, a page fits in one message. */
const PAGE_CHARACTERS = 40_000;
const LISTED_CHARACTERS = 60_000;
/** Looking for renames makes git read, and count, even a file over its threshold. */
const MAX_CHANGED_LINES = 50_000;

// The user's settings must not change the format. Git treats a file over the threshold as binary.
const DIFF = [
  ...['core.quotePath=false', 'core.bigFileThreshold=2m', 'diff.suppressBlankEmpty=false'].flatMap(
    (setting) => ['-c', setting],
  ),
  '--literal-pathspecs',
  'diff',
  '--no-color',
  '--no-ext-diff',
  '--no-textconv',
  '--relative',
  '--find-renames',
  '--submodule=short',
  '--src-prefix=a/',
  '--dst-prefix=b/',
];

const STATUSES: Record<string, ChangedFile['status']> = { A: 'added', D: 'deleted', R: 'renamed' };

/** What to compare: one commit with the folder, or two trees. */
export interface Comparison {
  git: Git;
  range: string[];
}

export async function patchOf(
  { git, range }: Comparison,
  { path = '.', oldPath, offset = 0 }: ChangesQuery,
): Promise<ChangesView> {
  const what = [...range, '--', path, ...(oldPath ? [oldPath] : [])];
  const [summary, patch] = await Promise.all([
    git.run(...DIFF, '--numstat', ...what),
    git.run(...DIFF, ...what),
  ]);
  const end = characterBoundary(patch, offset + PAGE_CHARACTERS);
  return {
    summary: keepEnds(summary, 5000),
    patch: storable(patch.slice(offset, end)),
    nextOffset: end < patch.length ? end : null,
  };
}

/** Git prints a raw record for each file, and then a count of lines for each. */
function readFiles(fields: string[]): ChangedFile[] {
  const named: Omit<ChangedFile, 'lines'>[] = [];
  const counts = new Map<string, ChangedFile['lines']>();
  let index = 0;
  const take = () => fields[index++] ?? '';
  while (index < fields.length) {
    const record = take();
    if (record.startsWith(':')) {
      const status = STATUSES[record.charAt(record.lastIndexOf(' ') + 1)] ?? 'modified';
      named.push({ status, oldPath: status === 'renamed' ? take() : null, path: take() });
    } else {
      const [, added, removed, path] = /^(\S+)\t(\S+)\t(.*)$/s.exec(record) ?? [];
      const lines = { added: Number(added), removed: Number(removed) };
      // A rename's two names follow as fields of their own.
      counts.set(
        path || (take() && take()),
        added === '-' || lines.added + lines.removed > MAX_CHANGED_LINES ? null : lines,
      );
    }
  }
  // A file whose time alone has changed gets a raw record, and no count.
  return named.flatMap((file) =>
    counts.has(file.path) ? { ...file, lines: counts.get(file.path) ?? null } : [],
  );
}

export async function changedFilesOf({ git, range }: Comparison, after: number): Promise<ChangedFilesView> {
  const files = readFiles(await git.list(...DIFF, '-z', '--raw', '--numstat', ...range, '--', '.'));
  let characters = 0;
  const items = files
    .slice(after, after + 1000)
    .filter(({ path, oldPath }) => (characters += path.length + (oldPath?.length ?? 0)) <= LISTED_CHARACTERS);
  const next = after + items.length;
  return { items, total: files.length, ...(next < files.length && { next }) };
}
