import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { WorkspaceRow } from '#domain';
import { ProcessScope } from '../processes/process-scope.js';
import { hasFolder } from '../repositories/branch.js';
import { Git } from '../repositories/git.js';
import { LastLook } from './last-look.js';
import { LastSave } from './last-save.js';

/** These outrank .gitattributes, so files are saved byte for byte and no filter's command is run. */
const NO_CONVERSION = '* -filter -text -ident -working-tree-encoding\n';

const LAST_TREE = 'last-tree';

const AUTHOR = {
  GIT_AUTHOR_NAME: 'Reprise',
  GIT_AUTHOR_EMAIL: '',
  GIT_COMMITTER_NAME: 'Reprise',
  GIT_COMMITTER_EMAIL: '',
};

export const storeFolder = (home: string, workspaceId: string): string =>
  join(home, 'checkpoints', workspaceId);

/** This file exists if the store has gained a commit since its limits were last applied. */
export const growthMark = (store: string): string => join(store, 'has-grown');

/** Refs in the store. Release 1 kept a worktree's under the same names in its repository. */
export const checkpointRefs = (workspaceId: string): string => `refs/reprise/checkpoints/${workspaceId}`;

/** Refs in the owner's repository, which keep commits from `git gc`. They lead only to what was committed. */
export const pinRefs = (workspaceId: string): string => `refs/reprise/pins/${workspaceId}`;

export interface StoredCheckpoint {
  ref: string;
  commit: string;
  tree: string;
  savedAt: number;
}

/** Oldest first. */
export async function checkpointsIn(git: Git, workspaceId: string): Promise<StoredCheckpoint[]> {
  const format = '--format=%(refname) %(objectname) %(tree) %(creatordate:unix)';
  const lines = await git.run('for-each-ref', '--sort=creatordate', format, checkpointRefs(workspaceId));
  return lines
    .split('\n')
    .filter(Boolean)
    .map((line) => {
      const [ref = '', commit = '', tree = '', seconds] = line.split(' ');
      return { ref, commit, tree, savedAt: Number(seconds) * 1000 };
    });
}

export const deleteRefs = (git: Git, refs: string[]): Promise<void> =>
  git.feed(
    refs.flatMap((ref) => [`delete ${ref}`, '']),
    'update-ref',
    '--no-deref',
    '-z',
    '--stdin',
  );

const alternatesOf = (store: string) => join(store, 'objects', 'info', 'alternates');

/** Asked at each use, since the repository may have moved. */
async function stillBorrowsFor(worktree: string, store: string): Promise<boolean> {
  const [link = '', lent = ''] = await Promise.all(
    [join(worktree, '.git'), alternatesOf(store)].map((file) => readFile(file, 'utf8').catch(() => '')),
  );
  return link.startsWith(`gitdir: ${join(dirname(lent), 'worktrees')}/`);
}

/** A crash must not leave the file half written. */
async function borrowFrom(commonDir: string, store: string): Promise<void> {
  const alternates = alternatesOf(store);
  await writeFile(`${alternates}.new`, `${join(commonDir, 'objects')}\n`);
  await rename(`${alternates}.new`, alternates);
}

/**
 * The bare repository in the home that holds one workspace's checkpoints. A worktree's borrows the files of its
 * base commit from the owner's repository, and has its own copy of all else. It writes no object there.
 */
export class ObjectStore {
  readonly git: Git;
  readonly lastLook: LastLook;
  private readonly lastSave: LastSave;

  private constructor(
    scope: ProcessScope,
    readonly folder: string,
    private readonly workspace: WorkspaceRow,
    /** Only a worktree has one. */
    readonly repository: Git | undefined,
  ) {
    this.git = new Git(scope, folder, { ...AUTHOR, GIT_DIR: folder });
    this.lastLook = new LastLook(folder);
    this.lastSave = new LastSave(folder);
  }

  /** It needs no worktree, so a purged workspace's opens too. */
  static async open(scope: ProcessScope, home: string, workspace: WorkspaceRow): Promise<ObjectStore> {
    const { id, isolation, dir, path } = workspace;
    const folder = storeFolder(home, id);
    const repository =
      isolation === 'worktree' ? new Git(scope, hasFolder(workspace) ? dir : path) : undefined;
    const store = new ObjectStore(scope, folder, workspace, repository);
    if (repository && (await stillBorrowsFor(dir, folder))) return store;

    const facts = await repository?.run(
      'rev-parse',
      '--show-object-format',
      '--path-format=absolute',
      '--git-common-dir',
    );
    const [format = 'sha1', commonDir] = facts?.split('\n') ?? [];

    const attributes = join(folder, 'info', 'attributes');
    if (!existsSync(attributes)) {
      await mkdir(join(folder, 'info'), { recursive: true });
      await new Git(scope, folder).run(
        'init',
        '--quiet',
        '--bare',
        '--template=',
        `--object-format=${format}`,
      );
      await writeFile(attributes, NO_CONVERSION);
    }
    if (commonDir) await borrowFrom(commonDir, folder);
    return store;
  }

  /** Answers with a commit of the tree. `name` is for a checkpoint that needs a ref of its own. */
  async save(tree: string, name?: string): Promise<string> {
    const names = name ? [name] : [];
    const shared = await this.lastSave.commitOf(tree);
    if (shared) return this.keep(shared, names);
    await writeFile(growthMark(this.folder), '');
    await this.copyBorrowed(tree);
    const commit = await this.git.run('commit-tree', '--no-gpg-sign', '-m', 'Checkpoint', tree);
    // After a crash a name can be saved again, which must not take the commit from those that share it.
    await this.keep(commit, [randomUUID(), ...names]);
    await this.lastSave.remember(tree, commit);
    return commit;
  }

  async drop(checkpoints: StoredCheckpoint[]): Promise<void> {
    if (checkpoints.length > 0) await this.lastSave.forget();
    await deleteRefs(
      this.git,
      checkpoints.map(({ ref }) => ref),
    );
  }

  /** Takes in checkpoints that only the repository has. */
  async adopt(checkpoints: StoredCheckpoint[]): Promise<void> {
    await this.pack(checkpoints.map(({ commit }) => commit));
    await this.setRefs(checkpoints);
  }

  checkpoints(): Promise<StoredCheckpoint[]> {
    return checkpointsIn(this.git, this.workspace.id);
  }

  async usage(): Promise<{ bytes: number; packedBytes: number; packs: number }> {
    const counts = await this.git.run('count-objects', '--verbose');
    const count = (name: string) => Number(new RegExp(`^${name}: (\\d+)`, 'm').exec(counts)?.[1]);
    return {
      bytes: (count('size') + count('size-pack') + count('size-garbage')) * 1024,
      packedBytes: count('size-pack') * 1024,
      packs: count('packs'),
    };
  }

  /** Leaves one pack, with just what the refs need. `git gc` would copy what is borrowed, or drop the own copies. */
  async compact(): Promise<void> {
    await this.lastLook.forget();
    const [checkpoints, last] = await Promise.all([this.checkpoints(), this.lastTree()]);
    const kept = await this.pack([...checkpoints.map(({ commit }) => commit), ...(last ? [last] : [])]);
    const objects = join(this.folder, 'objects');
    const loose = (await readdir(objects)).filter((name) => /^[0-9a-f]{2}$/.test(name));
    const packs = (await readdir(join(objects, 'pack'))).filter((name) => !name.startsWith(`pack-${kept}.`));
    for (const path of [...loose, ...packs.map((name) => join('pack', name))])
      await rm(join(objects, path), { recursive: true, force: true });
  }

  private async keep(commit: string, names: string[]): Promise<string> {
    await this.setRefs(
      names.map((name) => ({ ref: `${checkpointRefs(this.workspace.id)}/${name}`, commit })),
    );
    return commit;
  }

  private setRefs(refs: { ref: string; commit: string }[]): Promise<void> {
    const updates = refs.flatMap(({ ref, commit }) => [`update ${ref}`, commit, '']);
    return this.git.feed(updates, 'update-ref', '-z', '--stdin');
  }

  /** A tree of which nothing more needs copying, or an empty string. */
  private lastTree(): Promise<string> {
    return readFile(join(this.folder, LAST_TREE), 'utf8').catch(() => '');
  }

  /** Git writes no object that the repository happens to have, such as a staged file that its `gc` will collect. */
  private async copyBorrowed(tree: string): Promise<void> {
    if (!this.repository) return;
    const last = await this.lastTree();
    if (tree === last) return;
    await this.pack(last ? [tree, `^${last}`] : [tree]);
    await this.git.run('prune-packed', '--quiet');
    await writeFile(join(this.folder, LAST_TREE), tree);
  }

  /** Packs all that these revisions lead to, less the base commit's files. Answers with the pack's name. */
  private async pack(revisions: string[]): Promise<string> {
    const base = await this.pinBase();
    const input = [...revisions, ...(base ? [`^${base}^{tree}`] : [])].map((line) => `${line}\n`).join('');
    return this.git.runWith(
      input,
      'pack-objects',
      '--quiet',
      '--revs',
      '--non-empty',
      '--window=0',
      'objects/pack/pack',
    );
  }

  /** Undefined if there is nothing to borrow from. Release 1 pinned no base commit, so git may have collected it. */
  private async pinBase(): Promise<string | undefined> {
    const { id, baseCommit } = this.workspace;
    if (baseCommit === null) return undefined;
    return this.repository?.run('update-ref', `${pinRefs(id)}/base`, baseCommit).then(
      () => baseCommit,
      () => undefined,
    );
  }
}
