import { delimiter, isAbsolute, resolve } from 'node:path';
import type { Launch } from '#agents';
import { keepTail } from '#events';
import { pathFolders } from '#platform';
import { capture } from '../processes/capture.js';
import type { ProcessScope } from '../processes/process-scope.js';
import { explainGitError } from './known-errors.js';
import { RAW } from './raw-paths.js';

// No daemon; and a read must not refresh the user's index.
const QUIETLY = ['-c', 'core.fsmonitor=false', '-c', 'gc.auto=0', '--no-optional-locks'];
/** Reprise's own steps run no hook, write files on every core, and their messages are read by code. */
const UNATTENDED = {
  args: ['-c', 'checkout.workers=0', '-c', 'core.hooksPath=/dev/null'],
  env: { LC_ALL: 'C' },
};

/** With replacements or grafts, an agent could make up a commit's files or parents. */
export const TRUE_HISTORY = { GIT_NO_REPLACE_OBJECTS: '1', GIT_GRAFT_FILE: '/dev/null' };

type Manner = Omit<Launch, 'command'>;

class GitError extends Error {
  constructor(
    readonly exitCode: number | null,
    message: string,
  ) {
    super(message);
  }
}

export const isOutsideRepository = (error: unknown): boolean =>
  error instanceof GitError && error.message.includes('not a git repository');

/** The user's own git, in one folder. */
export class Git {
  constructor(
    private readonly scope: ProcessScope,
    readonly dir: string,
    private readonly env: Record<string, string> = {},
    private readonly encoding: BufferEncoding = 'utf8',
  ) {}

  run(...args: string[]): Promise<string> {
    return this.execute(args);
  }

  /** What the owner asked for runs as in their own terminal, hooks included. `settings` are `key=value`. */
  runForOwner(args: string[], input?: string, settings: string[] = []): Promise<string> {
    return this.execute(args, input, { args: settings.flatMap((setting) => ['-c', setting]), env: {} });
  }

  /** Every setting as the owner's own git sees it, each a key and then a line with its value. */
  async settings(): Promise<string[]> {
    const entries = await this.list('config', '--list', '-z', '--show-scope');
    return entries.filter((_, index) => index % 2 === 1 && entries[index - 1] !== 'command');
  }

  /** The same folder, with more variables. */
  with(env: Record<string, string>): Git {
    return new Git(this.scope, this.dir, { ...this.env, ...env }, this.encoding);
  }

  /** The same, but it reads and writes raw paths. */
  get raw(): Git {
    return new Git(this.scope, this.dir, this.env, RAW);
  }

  /** Runs a command that reads this from its standard input. */
  runWith(input: string, ...args: string[]): Promise<string> {
    return this.execute(args, input);
  }

  /** For a command that only warns of what it had to leave out. */
  async listWithWarnings(...args: string[]): Promise<{ entries: string[]; warnings: string }> {
    const { stdout, stderr } = await this.capture(args);
    return { entries: stdout.split('\0').filter(Boolean), warnings: stderr };
  }

  /** Another folder, with none of this one's variables. */
  at(dir: string): Git {
    return new Git(this.scope, dir);
  }

  /** For a command given `-z --stdin`. With no paths it is not run. */
  async feed(paths: string[], ...args: string[]): Promise<void> {
    if (paths.length > 0) await this.execute(args, paths.map((path) => `${path}\0`).join(''));
  }

  private async execute(args: string[], input?: string, manner?: Manner): Promise<string> {
    return (await this.capture(args, input, manner)).stdout.replace(/\n$/, '');
  }

  private async capture(args: string[], input = '', manner: Manner = UNATTENDED) {
    // A relative folder on PATH would have git look for its helpers among an agent's files.
    const path = manner === UNATTENDED && { PATH: pathFolders().filter(isAbsolute).join(delimiter) };
    const env = { GIT_TERMINAL_PROMPT: '0', ...path, ...manner.env, ...this.env };
    const launch = { command: 'git', args: ['-C', this.dir, ...QUIETLY, ...manner.args, ...args], env };
    const { code, description, stdout, stderr } = await capture(
      this.scope,
      launch,
      '/',
      input,
      this.encoding,
    );
    if (code === 0) return { stdout, stderr };
    throw new GitError(
      code,
      explainGitError(stderr) ??
        `git ${args[0]} ${description}: ${keepTail(stderr.trim() || stdout.trim(), 4000)}`,
    );
  }

  /** For a question to which git says no by exiting with 1. */
  ask(...args: string[]): Promise<string | null> {
    return this.askWith('', ...args);
  }

  async askWith(input: string, ...args: string[]): Promise<string | null> {
    try {
      return await this.runWith(input, ...args);
    } catch (error) {
      if (error instanceof GitError && error.exitCode === 1) return null;
      throw error;
    }
  }

  /** The commit at the tip of a branch, or with none named, of HEAD. Null where git cannot tell. */
  tipOf(branch: string | null): Promise<string | null> {
    return this.run('rev-parse', '--verify', branch === null ? 'HEAD' : `refs/heads/${branch}`).catch(
      () => null,
    );
  }

  /** Null on a detached HEAD. */
  async currentBranch(): Promise<string | null> {
    return (await this.ask('symbolic-ref', '--quiet', 'HEAD'))?.replace('refs/heads/', '') ?? null;
  }

  /** How many commits `to` has and `from` lacks. */
  async count(from: string, to: string): Promise<number> {
    return Number(await this.run('rev-list', '--count', '--end-of-options', `${from}..${to}`, '--'));
  }

  /** The repository's folder and, in a worktree, that worktree's part of it. None outside a repository. */
  async ownFolders(): Promise<string[]> {
    const lines = await this.run('rev-parse', '--git-common-dir', '--git-dir').catch(() => '');
    return [...new Set(lines.split('\n').flatMap((line) => (line ? resolve(this.dir, line) : [])))];
  }

  /** For a command given `-z`. */
  async list(...args: string[]): Promise<string[]> {
    return (await this.run(...args)).split('\0').filter(Boolean);
  }
}
