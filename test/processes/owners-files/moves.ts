import { isDeepStrictEqual } from 'node:util';
import { expect } from 'vitest';
import { script } from '../../support/demo-agent.js';
import { commit, git } from '../../support/git.js';
import { SAVED, type Owner } from './owner.js';

/** What an owner does in a day. Each move also checks its own result, unless it was cut. */
export class Moves {
  /** What happened, such as `rewind done`, to show that a run reached everything. */
  readonly seen = new Set<string>();
  private readonly turns = [];
  private beforeRewind;
  private afterRewind;
  private wasCut = false;

  constructor(private readonly owner: Owner) {}

  edit() {
    for (let edits = 3; edits > 0; edits--) this.owner.edit();
  }

  async turn(cut: boolean) {
    const { owner } = this;
    const before = owner.files();
    const steps = [0, 1].map(
      () => ({ do: 'write', path: owner.dice.pick(SAVED), text: owner.newText() }) as const,
    );
    const chat = await owner.workspace.chat();
    const { messageId: turnId } = await chat.send(
      script(...steps, 'Written.', ...(cut ? [{ do: 'hang' } as const] : [])),
    );
    if (cut) {
      await expect.poll(() => chat.texts('agent')).toContain('Written.');
      await owner.reprise.crashAndRestart();
    }
    await chat.until({ lastOutcome: cut ? 'interrupted' : 'completed' });
    this.turns.push({ turnId, before, after: owner.files() });
  }

  async rewind(cut: boolean) {
    const [turn, to] = [this.owner.dice.pick(this.turns), this.owner.dice.pick(['before', 'after'])];
    await this.putBack('/rewind', { turnId: turn.turnId, to }, turn[to], cut);
  }

  async undo(cut: boolean) {
    if (this.beforeRewind) await this.putBack('/rewind/undo', {}, this.beforeRewind, cut);
  }

  async commit(cut: boolean) {
    const files = this.owner.files();
    await this.operate('/git/commit', { message: 'Work' }, cut);
    expect(this.owner.files()).toEqual(files);
  }

  async merge(cut: boolean) {
    const { owner } = this;
    commit(owner.repository, { [owner.dice.pick(['theirs', 'theirs', 'README.md'])]: owner.newText() });
    await this.commit(false);
    const [path, body] = owner.dice.pick([
      ['/git/merge', { confirm: true }],
      ['/git/update', {}],
    ] as const);
    await this.operate(path, body, cut);
  }

  async purgeAndRestore(cut: boolean) {
    const { workspace, reprise } = this.owner;
    const files = this.owner.files();
    expect(await this.operate('/purge', {}, cut)).toMatchObject({ status: 'done' });
    this.collectGarbage();
    await reprise.api.post(`${workspace.path}/restore`);
    await workspace.until('ready');
    expect(this.owner.files()).toEqual(files);
  }

  amend() {
    for (const dir of [this.owner.workspace.dir, this.owner.repository])
      git(
        dir,
        'commit',
        '--amend',
        '--allow-empty',
        '--only',
        '--message',
        this.owner.newText().toUpperCase(),
      );
    this.collectGarbage();
  }

  private collectGarbage() {
    git(this.owner.repository, 'reflog', 'expire', '--expire=now', '--all');
    git(this.owner.repository, 'gc', '--prune=now');
  }

  private async putBack(path: string, body: object, wanted: object, cut: boolean) {
    const { owner } = this;
    const [files, ignored] = [owner.files(), owner.ignoredFiles()];
    // A rewind from just what the last one left keeps that one's way back.
    const { undoWouldRedo } = await owner.workspace.view();
    const followsOn = path === '/rewind' && !undoWouldRedo && isDeepStrictEqual(files, this.afterRewind);
    const { status, code } = await this.operate(path, body, cut);
    expect(owner.ignoredFiles()).toEqual(ignored);
    if (status === 'done') expect(owner.files()).toEqual(wanted);
    else expect(code).toBe('operation_cut');
    // Where an undo leads after a cut depends on how far that got.
    this.beforeRewind =
      status === 'done' && !this.wasCut ? (followsOn ? this.beforeRewind : files) : undefined;
    this.afterRewind = owner.files();
    this.wasCut = status !== 'done';
  }

  private async operate(path: string, body: object, cut: boolean) {
    const operation = await this.owner.operate(path, body, cut);
    expect(operation.code, operation.detail).not.toBe('git_failed');
    this.seen.add(`${path} ${operation.code ?? 'done'}`);
    return operation;
  }
}
