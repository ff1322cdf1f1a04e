import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import type { ProcessScope } from '../processes/process-scope.js';

// No hook and no daemon; and a read must not refresh the user's index.
const QUIETLY = [
  '-c',
  'core.hooksPath=/dev/null',
  '-c',
  'core.fsmonitor=false',
  '-c',
  'gc.auto=0',
  '--no-optional-locks',
];

export class GitError extends Error {
  constructor(
    readonly exitCode: number | null,
    message: string,
  ) {
    super(message);
  }
}

/** The user's own git, in one folder. */
export class Git {
  constructor(
    private readonly scope: ProcessScope,
    private readonly dir: string,
    private readonly env: Record<string, string> = {},
  ) {}

  run(...args: string[]): Promise<string> {
    return this.execute(args);
  }

  /** For a command given `-z --stdin`. With no paths it is not run. */
  async feed(paths: string[], ...args: string[]): Promise<void> {
    if (paths.length > 0) await this.execute(args, paths.map((path) => `${path}\0`).join(''));
  }

  private async execute(args: string[], input = ''): Promise<string> {
    const env = { GIT_TERMINAL_PROMPT: '0', LC_ALL: 'C', ...this.env };
    const { process, exit } = this.scope.spawn(
      { command: 'git', args: ['-C', this.dir, ...QUIETLY, ...args], env },
      '/',
    );
    process.stdin.end(input);
    const [stdout, stderr, { code, description }] = await Promise.all([
      text(process.stdout),
      text(process.stderr),
      exit,
    ]);
    if (code !== 0) throw new GitError(code, `git ${args[0]} ${description}: ${stderr.trim()}`);
    return stdout.replace(/\n$/, '');
  }

  /** For a question to which git says no by exiting with 1. */
  async ask(...args: string[]): Promise<string | null> {
    try {
      return await this.run(...args);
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
