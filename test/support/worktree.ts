import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import type { NewWorkspace } from '#events';
import type { AnyReprise } from './any-reprise.js';
import { script, type Steps } from './demo-agent.js';
import { git } from './git.js';
import { writeFiles, type Files } from './sandbox.js';
import type { Workspace } from './workspace.js';

export const AWKWARD_NAMES = [
  '-rf',
  '--output=x',
  'a b/"quoted" it\'s.txt',
  'größe/日本語.md',
  ':(glob)*',
  'tab\tand\nline',
];

/** A ready worktree of a new repository, or of the one at `request.path`, in which commits can be made. */
export async function worktree(reprise: AnyReprise, files?: Files, request: Partial<NewWorkspace> = {}) {
  const repository = request.path ?? reprise.repository(files);
  git(repository, 'config', 'user.name', 'Test');
  git(repository, 'config', 'user.email', 'test@example.com');
  const workspace = await reprise.workspace({
    path: repository,
    settings: { permissionMode: 'auto' },
    ...request,
  });
  const { branch } = await workspace.until('ready');
  const call = (method: string, path: string, body?: unknown) =>
    reprise.api.call(method, workspace.path + path, { body });
  /** An operation may outlast its route's wait on a busy machine. */
  async function operate(path: string, body?: unknown) {
    const answer = await call('POST', path, body);
    if (answer.status !== 202) return answer.body;
    const { lastOperationId } = await workspace.view();
    for (;;) {
      const operation = await reprise.api.get(`${workspace.path}/operations/${lastOperationId}`);
      if (operation.status === 'done' || operation.status === 'failed') return operation;
    }
  }
  return { repository, workspace, branch: String(branch), call, operate };
}

/** Plays one turn, and gives its id. */
export async function turnIn(workspace: Workspace, ...steps: Steps): Promise<string> {
  const chat = await workspace.chat();
  const { messageId } = await chat.send(script(...steps, 'Done.'));
  await chat.until({ lastOutcome: 'completed' });
  return messageId;
}

/** Every file's bytes and mode, and every link's target. Names are bytes too. */
export function contentsOf(dir: string | Buffer, prefix = ''): Record<string, string> {
  const entries = readdirSync(dir, { encoding: 'buffer' }).flatMap((name) => {
    const [path, key] = [
      Buffer.concat([Buffer.from(dir), Buffer.from('/'), name]),
      prefix + name.toString('latin1'),
    ];
    const stats = lstatSync(path);
    if (key === '.git') return [];
    if (stats.isDirectory()) return Object.entries(contentsOf(path, `${key}/`));
    return [
      [
        key,
        stats.isSymbolicLink()
          ? `-> ${readlinkSync(path)}`
          : `${stats.mode & 0o100} ${readFileSync(path, 'hex')}`,
      ],
    ];
  });
  return Object.fromEntries(entries);
}

export const TRACKED = {
  '.gitattributes': '*.txt text eol=lf\n',
  '.gitignore': '*.log\n',
  'edited.txt': 'one\n',
  'deleted.txt': 'gone\n',
  swapped: 'a file\n',
};

/** Uncommitted work of every kind that git might be tempted to convert, in a worktree of TRACKED. */
export function makeMess(dir: string): void {
  rmSync(join(dir, 'deleted.txt'));
  rmSync(join(dir, 'swapped'));
  writeFiles(dir, {
    'edited.txt': 'one\r\ntwo\r\n',
    'swapped/inner': 'now a folder',
    'run.sh': '#!/bin/sh\n',
    empty: '',
  });
  writeFiles(dir, Object.fromEntries(AWKWARD_NAMES.map((name) => [name, name])));
  writeFileSync(join(dir, 'binary'), Buffer.from([0, 255, 13, 10, 128]));
  if (process.platform === 'linux')
    writeFileSync(Buffer.concat([Buffer.from(`${dir}/latin`), Buffer.from([0xe9])]), 'not UTF-8');
  chmodSync(join(dir, 'run.sh'), 0o755);
  symlinkSync('edited.txt', join(dir, 'link'));
}

/** Gives the owner's checkout a stash, and staged and unstaged work. Returns the way to read all three. */
export function busyCheckout(repository: string) {
  writeFiles(repository, { stashed: 'for later' });
  git(repository, 'stash', '--include-untracked');
  writeFiles(repository, { staged: 'in the index' });
  git(repository, 'add', 'staged');
  writeFiles(repository, { staged: 'and changed since' });
  return () => ({
    files: contentsOf(repository),
    index: readFileSync(join(repository, '.git/index'), 'hex'),
    refs: git(repository, 'rev-parse', 'HEAD', 'refs/stash'),
    stashes: git(repository, 'stash', 'list'),
  });
}
