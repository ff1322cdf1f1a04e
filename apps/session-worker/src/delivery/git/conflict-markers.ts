import { lstat, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isMerging, pathOf, type Checkout } from './delivery.js';

/** Not the line of `=` between the two, which is also how Markdown underlines a heading. */
const MARKER = '^(<{7,}|>{7,}) .*';
const LARGEST_TEXT_BYTES = 100_000_000;

const markersIn = (text: string): string[] => text.match(new RegExp(MARKER, 'gm')) ?? [];

async function markersOnDisk(file: string): Promise<string[]> {
  const stats = await lstat(file).catch(() => undefined);
  if (!stats?.isFile() || stats.size > LARGEST_TEXT_BYTES) return [];
  const bytes = await readFile(file);
  // Git's own test for a binary file, into which it writes no markers.
  return bytes.subarray(0, 8000).includes(0) ? [] : markersIn(bytes.toString());
}

function isCoveredBy(markers: string[], committed: string[]): boolean {
  const times = (list: string[], marker: string) => list.filter((each) => each === marker).length;
  return [...new Set(markers)].every((marker) => times(markers, marker) <= times(committed, marker));
}

/**
 * Those of the uncommitted entries whose file has a marker that was not committed before. It reads the files,
 * since the index forgets a conflict at `git add`, and holds only what a clean filter makes of them.
 */
export async function newlyMarked({ git, root }: Checkout, uncommitted: string[]): Promise<string[]> {
  const marked = new Map<string, string[]>();
  for (const path of uncommitted.map(pathOf)) {
    const markers = await markersOnDisk(join(root, path));
    if (markers.length > 0) marked.set(path, markers);
  }
  if (marked.size === 0 || (await git.tipOf(null)) === null) return [...marked.keys()];

  const committed = (version: string) => git.run('cat-file', '--filters', version).then(markersIn, () => []);
  const parents = (await isMerging(git)) ? ['HEAD', 'MERGE_HEAD'] : ['HEAD'];
  // A file that was moved brings its markers from one that is gone.
  const gone = new Set(
    uncommitted.filter((entry) => entry.slice(0, 2).includes('D')).map((entry) => `HEAD:${pathOf(entry)}`),
  );
  const found = await git.ask('grep', '--no-color', '--no-recurse-submodules', '-lzIE', MARKER, 'HEAD', '--');
  const moved = await Promise.all(
    (found ?? '')
      .split('\0')
      .filter((each) => gone.has(each))
      .map(committed),
  );

  const files: string[] = [];
  for (const [path, markers] of marked) {
    const before = await Promise.all(parents.map((parent) => committed(`${parent}:${path}`)));
    if (![...before, ...moved].some((known) => isCoveredBy(markers, known))) files.push(path);
  }
  return files;
}
