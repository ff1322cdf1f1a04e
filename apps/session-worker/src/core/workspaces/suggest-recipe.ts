import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { Check, Recipe } from '#events';
import type { Git } from '../repositories/git.js';

export const EMPTY_RECIPE: Recipe = { copyFiles: [], setup: null, checks: [], protectedPaths: [] };

/** By the file that gives each away; the first match wins. */
const TOOLCHAINS: { file: string; setup?: string; test?: string; runner?: string }[] = [
  { file: 'pnpm-lock.yaml', setup: 'pnpm install --frozen-lockfile', runner: 'pnpm' },
  { file: 'yarn.lock', setup: 'yarn install', runner: 'yarn' },
  { file: 'bun.lock', setup: 'bun install --frozen-lockfile', runner: 'bun' },
  { file: 'package-lock.json', setup: 'npm ci', runner: 'npm' },
  { file: 'package.json', runner: 'npm' },
  { file: 'uv.lock', setup: 'uv sync', test: 'uv run pytest' },
  { file: 'poetry.lock', setup: 'poetry install', test: 'poetry run pytest' },
  { file: 'Cargo.toml', test: 'cargo test' },
  { file: 'go.mod', test: 'go test ./...' },
];

const manifest = z.object({ scripts: z.record(z.string(), z.string()) });

async function scriptChecks(root: string, runner: string): Promise<Check[]> {
  const scripts = await readFile(join(root, 'package.json'))
    .then((bytes) => manifest.parse(JSON.parse(new TextDecoder().decode(bytes))).scripts)
    // These are only suggestions: a manifest that cannot be read gives none.
    .catch(() => ({}));
  return ['test', 'lint', 'typecheck']
    .filter((name) => name in scripts)
    .map((name) => ({ name, command: `${runner} run ${name}` }));
}

export async function suggestRecipe(root: string, git: Git | null): Promise<Recipe> {
  const files = await readdir(root);
  const { setup = null, test, runner } = TOOLCHAINS.find(({ file }) => files.includes(file)) ?? {};
  const checks = runner ? await scriptChecks(root, runner) : test ? [{ name: 'test', command: test }] : [];
  const ignored =
    (await git?.list('ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory')) ?? [];
  const copyFiles = ignored.filter((file) => /(^|\/)\.env(\.[\w.]+)?$/.test(file)).slice(0, 20);
  return { ...EMPTY_RECIPE, copyFiles, setup, checks };
}
