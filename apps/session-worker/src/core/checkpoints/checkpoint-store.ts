import { existsSync } from 'node:fs';
import { lstat, mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { WorkspaceRow } from '#domain';
import { refuseWithoutFolder } from '../repositories/branch.js';
import { Git } from '../repositories/git.js';
import { parentsOf } from '../repositories/obstacles.js';
import type { ProcessScope } from '../processes/process-scope.js';
import { outsideIgnoreRules } from './ignore-rules.js';

const PLAIN_FOLDER_LIMIT = { files: 50_000, megabytes: 500 };

/** These outrank .gitattributes, so files are saved byte for byte and no filter's command is run. */
const NO_CONVERSION = '* -filter -text -ident -working-tree-encoding\n';

const AUTHOR = {
  GIT_AUTHOR_NAME: 'Reprise',
  GIT_AUTHOR_EMAIL: '',
  GIT_COMMITTER_NAME: 'Reprise',
  GIT_COMMITTER_EMAIL: '',
};

const TRACKED_BUT_IGNORED = ['ls-files', '-z', '--cached', '--ignored', '--exclude-standard'];

export const storeFolder = (home: string, workspaceId: string): string =>
  join(home, 'checkpoints', workspaceId);
export const checkpointRefs = (workspaceId: string): string => `refs/reprise/checkpoints/${workspaceId}`;

/**
 * Saves a workspace's files through a git directory of Reprise's own, so the user's index, branch and
 * stash are never touched. A worktree's objects and refs go to its repository; a plain folder's stay there.
 */
export class CheckpointStore {
  private constructor(
    private readonly workspace: WorkspaceRow,
    readonly git: Git,
    private readonly repository: Git | undefined,
  ) {}

  static async open(scope: ProcessScope, home: string, workspace: WorkspaceRow): Promise<CheckpointStore> {
    refuseWithoutFolder(workspace);
    const gitDir = storeFolder(home, workspace.id);
    const repository = workspace.isolation === 'worktree' ? new Git(scope, workspace.dir) : undefined;
    const facts = await repository?.run(
      'rev-parse',
      '--show-object-format',
      '--path-format=absolute',
      '--git-common-dir',
    );
    const [format = 'sha1', commonDir] = facts?.split('\n') ?? [];

    const attributes = join(gitDir, 'info', 'attributes');
    if (!existsSync(attributes)) {
      await mkdir(join(gitDir, 'info'), { recursive: true });
      await new Git(scope, gitDir).run(
        'init',
        '--quiet',
        '--bare',
        '--template=',
        `--object-format=${format}`,
      );
      await writeFile(attributes, NO_CONVERSION);
    }
    await writeFile(join(gitDir, 'info', 'exclude'), await outsideIgnoreRules(scope, workspace, commonDir));
    // Checkpoints of one workspace never overlap, so a lock here was left by a crash.
    await rm(join(gitDir, 'index.lock'), { force: true });

    const objects = commonDir ? { GIT_OBJECT_DIRECTORY: join(commonDir, 'objects') } : undefined;
    const own = new Git(scope, workspace.dir, {
      ...AUTHOR,
      GIT_DIR: gitDir,
      GIT_WORK_TREE: workspace.dir,
      ...objects,
    });
    return new CheckpointStore(workspace, own, repository);
  }

  async currentTree(): Promise<string> {
    if (!this.repository) await this.refuseIfTooLarge();
    // The index may name a file that git has since collected, as no checkpoint held it.
    return this.writeTree().catch(() => this.git.run('read-tree', '--empty').then(() => this.writeTree()));
  }

  /** Folders among the saved paths that are repositories. No checkpoint holds their history. */
  async nestedRepositories(): Promise<string[]> {
    const entries = await this.git.list('ls-files', '-z', '--stage');
    const pathOf = (entry: string) => entry.slice(entry.indexOf('\t') + 1);
    // One that was made in a folder which was already saved still shows as ordinary files.
    const folders = new Set(entries.map(pathOf).flatMap(parentsOf));
    return [
      ...entries.filter((entry) => entry.startsWith('160000 ')).map(pathOf),
      ...[...folders].filter((folder) => existsSync(join(this.workspace.dir, folder, '.git'))),
    ];
  }

  async save(name: string): Promise<{ tree: string; commit: string }> {
    const tree = await this.currentTree();
    const commit = await this.git.run('commit-tree', '--no-gpg-sign', '-m', `Checkpoint ${name}`, tree);
    await (this.repository ?? this.git).run(
      'update-ref',
      `${checkpointRefs(this.workspace.id)}/${name}`,
      commit,
    );
    return { tree, commit };
  }

  /** Files that differ between two saved trees, among those that the pathspecs match. `kinds` is git's diff filter. */
  changedFiles(from: string, to: string, pathspecs: string[] = [], kinds = 'ADMT'): Promise<string[]> {
    return from === to
      ? Promise.resolve([])
      : this.git.list(
          'diff-tree',
          '-r',
          '-z',
          '--name-only',
          `--diff-filter=${kinds}`,
          from,
          to,
          '--',
          ...pathspecs,
        );
  }

  private async writeTree(): Promise<string> {
    // It exits with 1 over a nested repository with no commit, and adds the rest.
    await this.git.ask('add', '--all', '--ignore-errors');
    await this.followIgnoreRules();
    return this.git.run('write-tree');
  }

  /** A file that has become ignored is dropped, unless the repository tracks it all the same. */
  private async followIgnoreRules(): Promise<void> {
    const [saved, tracked = []] = await Promise.all([
      this.git.list(...TRACKED_BUT_IGNORED),
      this.repository?.list(...TRACKED_BUT_IGNORED),
    ]);
    const [isSaved, isTracked] = [new Set(saved), new Set(tracked)];
    await this.git.feed(
      saved.filter((file) => !isTracked.has(file)),
      'update-index',
      '--force-remove',
      '-z',
      '--stdin',
    );
    await this.git.feed(
      tracked.filter((file) => !isSaved.has(file)),
      'update-index',
      '--add',
      '--remove',
      '-z',
      '--stdin',
    );
  }

  private async refuseIfTooLarge(): Promise<void> {
    const { files: maxFiles, megabytes } = PLAIN_FOLDER_LIMIT;
    const files = await this.git.list('ls-files', '-z', '--cached', '--others', '--exclude-standard');
    if (files.length > maxFiles)
      throw new Error(`The folder has more than ${maxFiles} files that git does not ignore.`);
    const sizes = await Promise.all(
      files.map((file) =>
        lstat(join(this.workspace.dir, file)).then(
          ({ size }) => size,
          () => 0,
        ),
      ),
    );
    if (sizes.reduce((sum, size) => sum + size, 0) > megabytes * 1024 * 1024) {
      throw new Error(`The folder has more than ${megabytes} MB of files that git does not ignore.`);
    }
  }
}
