import type { ChangedFile } from '#events';

export interface TreeRow {
  /** A folder's ends in a slash. */
  path: string;
  name: string;
  depth: number;
  file?: ChangedFile;
}

const { compare } = new Intl.Collator(undefined, { numeric: true });

/** Folders come before files. One that holds only another folder shares its row. */
export function treeOf(
  files: ChangedFile[],
  closed: ReadonlySet<string> = new Set(),
  parent = '',
  depth = 0,
): TreeRow[] {
  const step = ({ path }: ChangedFile, from: string) => path.slice(0, path.indexOf('/', from.length) + 1);
  const groups = Map.groupBy(files, (file) => step(file, parent));
  const here = groups.get('') ?? [];
  groups.delete('');

  const folders = [...groups]
    .sort(([one], [other]) => compare(one, other))
    .flatMap(([first, inside]) => {
      let path = first;
      for (;;) {
        const [only, ...others] = new Set(inside.map((file) => step(file, path)));
        if (!only || others.length > 0) break;
        path = only;
      }
      const folder = { path, name: path.slice(parent.length, -1), depth };
      return [folder, ...(closed.has(path) ? [] : treeOf(inside, closed, path, depth + 1))];
    });
  const leaves = here
    .sort((one, other) => compare(one.path, other.path))
    .map((file) => ({ path: file.path, name: file.path.slice(parent.length), depth, file }));
  return [...folders, ...leaves];
}

export const inTreeOrder = (files: ChangedFile[]): ChangedFile[] =>
  treeOf(files).flatMap(({ file }) => file ?? []);
