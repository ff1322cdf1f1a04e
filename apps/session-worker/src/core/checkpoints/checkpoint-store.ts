import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { WorkspaceRow } from '#domain';
import { Refused } from '#events';
import { Installation } from '#platform';
import { ProcessScope } from '../processes/process-scope.js';
import { refuseWithoutFolder } from '../repositories/branch.js';
import { Git } from '../repositories/git.js';
import { parentsOf } from '../repositories/obstacles.js';
import { pathOnDisk, readablePath } from '../repositories/raw-paths.js';
import { listFolder, type Listing } from './folder-listing.js';
import { inspectFiles } from './inspect-files.js';
import { ObjectStore } from './object-store.js';
import { beyondLimit, describeUnsaved, type Unsaved } from './unsaved.js';

const PLAIN_FOLDER_LIMIT = { files: 50_000, megabytes: 500 };

/** The folder at one moment. Its paths are raw. */
export interface FolderState {
  tree: string;
  /** Files and folders that are missing from the tree, and a sentence on why. */
  unsaved: Unsaved | null;
  submodules: string[];
}

/** Saves a workspace's files through an index of Reprise's own, so the user's index, branch and stash are never touched. */
export class CheckpointStore {
  /** The store's git, with the workspace's folder as its work tree. */
  readonly git: Git;

  private constructor(
    readonly scope: ProcessScope,
    readonly workspace: WorkspaceRow,
    readonly objects: ObjectStore,
    private readonly megabytes: number,
  ) {
    this.git = new Git(scope, workspace.dir, { GIT_DIR: objects.folder, GIT_WORK_TREE: workspace.dir });
  }

  static async open(
    scope: ProcessScope,
    { settings, config }: Installation,
    workspace: WorkspaceRow,
  ): Promise<CheckpointStore> {
    refuseWithoutFolder(workspace);
    const objects = await ObjectStore.open(scope, settings.home, workspace);
    // Checkpoints of one workspace never overlap, so a lock here was left by a crash. Release 1 left the rules.
    for (const leftover of ['index.lock', 'info/exclude'])
      await rm(join(objects.folder, leftover), { force: true });
    const megabytes = objects.repository ? config.checkpointMegabytes : PLAIN_FOLDER_LIMIT.megabytes;
    return new CheckpointStore(scope, workspace, objects, megabytes);
  }

  list(): Promise<Listing> {
    return listFolder(
      this.scope,
      this.workspace,
      this.git.with({ GIT_INDEX_FILE: join(this.objects.folder, 'no-index') }),
    );
  }

  /** Brings the index up to date with the folder. Nothing keeps the tree. */
  look(): Promise<FolderState> {
    return this.withSoundIndex(() => this.updateIndex());
  }

  async currentTree(): Promise<string> {
    return (await this.look()).tree;
  }

  /** Saves all that it can. The caller must see to what is `unsaved`. */
  save(name?: string): Promise<FolderState & { commit: string }> {
    return this.withSoundIndex(async () => {
      const state = await this.updateIndex();
      return { ...state, commit: await this.objects.save(state.tree, name) };
    });
  }

  async refuseWithout(tree: string): Promise<void> {
    if ((await this.git.ask('cat-file', '-e', tree)) === null)
      throw new Refused(
        'checkpoint_not_found',
        `That checkpoint is not in ${this.objects.folder}. Copy that folder from the home that saved it.`,
      );
  }

  /** Folders among the indexed paths that are repositories, but no submodules. No checkpoint holds their history. */
  async nestedRepositories({ submodules }: FolderState): Promise<string[]> {
    const entries = await this.git.raw.list('ls-files', '-z', '--stage');
    const pathOf = (entry: string) => entry.slice(entry.indexOf('\t') + 1);
    // One that was made in a folder with tracked files still shows as ordinary files.
    const folders = new Set(entries.map(pathOf).flatMap(parentsOf));
    return [
      ...entries.filter((entry) => entry.startsWith('160000 ')).map(pathOf),
      ...[...folders].filter(
        (folder) =>
          !submodules.includes(folder) && existsSync(pathOnDisk(this.workspace.dir, `${folder}/.git`)),
      ),
    ];
  }

  /** Takes raw paths out of the index, and leaves their files alone. */
  forget(paths: string[]): Promise<void> {
    return this.git.raw.feed(paths, 'update-index', '--force-remove', '-z', '--stdin');
  }

  /** The raw paths in a saved tree that the pathspecs match. */
  async rawPathsIn(tree: string, pathspecs: string[]): Promise<string[]> {
    return this.changedRawPaths(await this.git.run('mktree'), tree, pathspecs);
  }

  /** Files that differ between two saved trees, among those that the pathspecs match. `kinds` is git's diff filter. */
  async changedFiles(from: string, to: string, pathspecs: string[] = [], kinds?: string): Promise<string[]> {
    return (await this.changedRawPaths(from, to, pathspecs, kinds)).map(readablePath);
  }

  async changedRawPaths(
    from: string,
    to: string,
    pathspecs: string[] = [],
    kinds = 'ADMT',
  ): Promise<string[]> {
    const names = ['diff-tree', '-r', '-z', '--name-only', `--diff-filter=${kinds}`];
    return from === to ? [] : this.git.raw.list(...names, from, to, '--', ...pathspecs);
  }

  /** The index may name an object that has since been collected, as no checkpoint held it. */
  private withSoundIndex<Result>(work: () => Promise<Result>): Promise<Result> {
    return work().catch(async () => {
      await this.git.run('read-tree', '--empty');
      return work();
    });
  }

  private async updateIndex(): Promise<FolderState> {
    const [listing, touched] = await Promise.all([
      this.list(),
      this.git.raw.list('diff-files', '-z', '--name-only', '--ignore-submodules=dirty'),
    ]);
    const tree = touched.length === 0 ? await this.objects.lastLook.treeFor(listing) : undefined;
    return tree === undefined
      ? this.indexChanges(listing, new Set(touched))
      : { tree, unsaved: null, submodules: listing.submodules };
  }

  private async indexChanges(listing: Listing, touched: Set<string>): Promise<FolderState> {
    const { raw } = this.git;
    const indexed = new Set(await raw.list('ls-files', '-z'));
    const listed = new Set([...listing.tracked, ...listing.untracked]);
    if (!this.objects.repository && listed.size > PLAIN_FOLDER_LIMIT.files)
      throw new Error(`The folder has more than ${PLAIN_FOLDER_LIMIT.files} files that git does not ignore.`);
    const changed = [...listed].filter((path) => !indexed.has(path) || touched.has(path));
    const { savable, unreadable } = await inspectFiles(this.scope, this.workspace.dir, changed);
    // A worktree's tracked files are mostly borrowed.
    const copied = this.objects.repository ? listing.untracked : changed;
    const tooLarge = beyondLimit(
      copied.filter((path) => savable.has(path)),
      savable,
      this.megabytes,
    );
    for (const path of tooLarge) savable.delete(path);

    await this.forget(
      [...indexed].filter((path) => !listed.has(path) || (touched.has(path) && !savable.has(path))),
    );
    await raw.feed([...savable.keys()], 'update-index', '--add', '--remove', '--replace', '-z', '--stdin');
    const tree = await this.git.run('write-tree');
    const unsaved = describeUnsaved([...unreadable, ...listing.unreadableFolders], tooLarge, this.megabytes);
    // A listed file that is not in the index could come back unseen.
    if (unsaved === null && savable.size === changed.length)
      await this.objects.lastLook.remember(listing, tree);
    return { tree, unsaved, submodules: listing.submodules };
  }
}
