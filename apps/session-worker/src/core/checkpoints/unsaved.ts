import { shorten } from '#events';
import { readablePath } from '../repositories/raw-paths.js';

export interface Unsaved {
  /** Raw. */
  paths: string[];
  reason: string;
}

const topOf = (path: string) => path.replace(/(?<=\/).*/s, '');

/** The files of the largest top-level entries, such as a build folder, without which the rest fits. */
export function beyondLimit(paths: string[], sizes: Map<string, number>, megabytes: number): string[] {
  const totals = new Map<string, number>();
  for (const path of paths) totals.set(topOf(path), (totals.get(topOf(path)) ?? 0) + (sizes.get(path) ?? 0));
  let room = megabytes * 2 ** 20;
  const tooLarge = new Set(
    [...totals].sort(([, a], [, b]) => a - b).flatMap(([top, bytes]) => ((room -= bytes) < 0 ? top : [])),
  );
  return paths.filter((path) => tooLarge.has(topOf(path)));
}

export function describeUnsaved(unreadable: string[], tooLarge: string[], megabytes: number): Unsaved | null {
  const names = (paths: string[]) =>
    shorten([...new Set(paths)].toSorted().map(readablePath).join(', '), 400);
  const reasons = [
    unreadable.length > 0 && `Reprise cannot read ${names(unreadable)}.`,
    tooLarge.length > 0 &&
      `With ${names(tooLarge.map(topOf))}, there are more than ${megabytes} MB of new files that git does not ignore.`,
  ].filter(Boolean);
  return reasons.length === 0
    ? null
    : { paths: [...unreadable, ...tooLarge].toSorted(), reason: reasons.join(' ') };
}
