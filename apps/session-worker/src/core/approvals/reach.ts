import { lstat, realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative } from 'node:path';
import type { Reach } from '#domain';

/** Files from which git or an agent takes commands and permissions. */
const GUARDED_NAMES = [
  '.git',
  '.claude',
  '.codex',
  '.gemini',
  '.opencode',
  '.mcp.json',
  'opencode.json',
  'opencode.jsonc',
];

/** Where a write would land, although the file may not exist yet. Undefined if that cannot be told. */
async function landingOf(path: string): Promise<string | undefined> {
  const real = await realpath(path).catch(() => undefined);
  if (real !== undefined) return real;
  const isDanglingLink = await lstat(path).then(
    () => true,
    () => false,
  );
  if (isDanglingLink || basename(path) === '..' || dirname(path) === path) return undefined;
  const parent = await landingOf(dirname(path));
  return parent && join(parent, basename(path));
}

export async function reachOf(dir: string, paths: string[]): Promise<Reach> {
  if (paths.length === 0) return 'unknown';
  for (const path of paths) {
    // Not `resolve`, which would fold "link/.." without following the link.
    const landing = path.startsWith('~')
      ? undefined
      : await landingOf(isAbsolute(path) ? path : `${dir}/${path}`);
    const steps = landing === undefined ? ['..'] : relative(dir, landing).toLowerCase().split('/');
    if (steps.some((step) => step === '..' || GUARDED_NAMES.includes(step))) return 'guarded';
  }
  return 'workspace';
}
