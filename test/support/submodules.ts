import { join } from 'node:path';
import type { AnyReprise } from './any-reprise.js';
import { commit, git } from './git.js';
import type { Files } from './sandbox.js';

/** Git refuses a submodule's URL that is a path, unless told this. Reprise is never told. */
export const ALLOW_PATHS = ['-c', 'protocol.file.allow=always'];

/** Commits `source` as a populated submodule, with those inside it. */
export function addSubmodule(repository: string, source: string, path: string): void {
  git(repository, ...ALLOW_PATHS, 'submodule', 'add', source, path);
  git(repository, ...ALLOW_PATHS, 'submodule', 'update', '--init', '--recursive', '--', path);
  commit(repository, {});
}

/** A repository with the submodule `vendor/lib`, which has the submodule `inner`. Only the outermost knows who commits. */
export function nestedRepository(reprise: AnyReprise, files?: Files) {
  const remotes = {
    inner: reprise.repository({ 'deep.txt': 'deep\n' }),
    lib: reprise.repository({ 'lib.txt': 'one\n' }),
  };
  const repository = reprise.repository(files);
  addSubmodule(remotes.lib, remotes.inner, 'inner');
  addSubmodule(repository, remotes.lib, 'vendor/lib');
  git(repository, 'config', 'user.name', 'Test');
  git(repository, 'config', 'user.email', 'test@example.com');
  return { repository, remotes };
}

export const submodulesIn = (dir: string) => ({
  lib: join(dir, 'vendor/lib'),
  inner: join(dir, 'vendor/lib/inner'),
});
