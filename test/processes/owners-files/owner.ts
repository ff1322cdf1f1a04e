import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import type { Dice } from '../../chaos/dice.js';
import { addFilter, commit, git, objectsIn } from '../../support/git.js';
import type { Reprise } from '../../support/reprise.js';
import { writeFiles } from '../../support/sandbox.js';
import { ALLOW_PATHS } from '../../support/submodules.js';
import { until } from '../../support/until.js';
import type { Workspace } from '../../support/workspace.js';

/** `generated` is also written by the setup. */
export const SAVED = ['README.md', 'theirs', 'secret', 'generated', 'new/file', 'lib/code', 'lib/new'];
/** By .gitignore, info/exclude, core.excludesFile and the submodule's own rules. */
const IGNORED = ['debug.log', 'notes.private', 'scratch.own', 'lib/cache'];

/** Each text that anybody writes is unique, so it can be looked for anywhere. */
const TEXT = /text-\d+\./g;

function makeRepository(reprise: Reprise): string {
  const library = reprise.repository({ code: 'library', '.gitignore': 'cache\n' });
  const repository = reprise.repository({
    'README.md': '',
    generated: '',
    '.gitignore': '*.log\n',
    '.gitattributes': 'secret filter=cipher\n',
  });
  writeFiles(repository, { '.git/info/exclude': '*.private\n' });
  git(repository, 'config', 'core.excludesFile', join(reprise.sandbox.folder({ rules: '*.own\n' }), 'rules'));
  writeFiles(reprise.sandbox.env.HOME, { '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n' });
  addFilter(repository);
  git(repository, ...ALLOW_PATHS, 'submodule', 'add', library, 'lib');
  commit(repository, { secret: 'committed' });
  return repository;
}

/** Somebody who works in one workspace, and keeps track of every text that they would miss. */
export class Owner {
  /** The files that Reprise named in a question during the current move. */
  asked: string[] = [];
  private texts = 0;

  private constructor(
    readonly reprise: Reprise,
    readonly repository: string,
    readonly workspace: Workspace,
    readonly dice: Dice,
  ) {}

  static async begin(reprise: Reprise, dice: Dice): Promise<Owner> {
    const path = makeRepository(reprise);
    const workspace = await reprise.workspace({ path, setup: 'echo made > generated' });
    await workspace.until('ready');
    expect(workspace.read('lib/code')).toBe('library');
    return new Owner(reprise, path, workspace, dice);
  }

  newText(): string {
    return `text-${++this.texts}.`;
  }

  edit(): void {
    const name = this.dice.pick([...SAVED, ...SAVED, ...IGNORED]);
    if (this.dice.below(5) === 0) rmSync(join(this.workspace.dir, name), { force: true });
    else this.workspace.write(name, this.newText());
  }

  files(names = SAVED): Record<string, string | undefined> {
    return Object.fromEntries(names.map((name) => [name, this.workspace.read(name)]));
  }

  ignoredFiles() {
    return this.files(IGNORED);
  }

  /** Asks for an operation, and confirms if Reprise asks back. With `cut`, Reprise is killed once it has accepted. */
  async operate(path: string, body: object = {}, cut = false) {
    const first = await this.attempt(path, body, cut);
    if (first.code !== 'unsaved_files' && first.code !== 'later_work') return first;
    this.asked.push(...first.files);
    return this.attempt(path, { ...body, force: true }, cut);
  }

  /** Runs one of Reprise's moves, and fails if a text is afterwards nowhere, and was not asked about. */
  async expectNoLoss(move: () => Promise<void>): Promise<void> {
    const before = { ...this.files(), ...this.ignoredFiles() };
    this.asked = [];
    await move();
    const kept = [
      ...Object.values({ ...this.files(), ...this.ignoredFiles() }),
      objectsIn(join(this.reprise.home, 'checkpoints', this.workspace.id)),
    ].join('\n');
    const lost = Object.entries(before).filter(
      ([name, content]) =>
        content?.match(TEXT)?.some((text) => !kept.includes(text)) && !this.asked.includes(name),
    );
    expect(lost, 'lost without a question').toEqual([]);
  }

  /** Only a merge may change it, and then wholly. */
  expectCleanCheckout(): void {
    expect(git(this.repository, 'status', '--porcelain', '--ignore-submodules')).toBe('');
    expect(existsSync(join(this.repository, '.git/MERGE_HEAD'))).toBe(false);
  }

  private async attempt(path: string, body: object, cut: boolean) {
    const { api } = this.reprise;
    const before = (await this.workspace.view()).lastOperationId;
    let answer;
    const answered = api.call('POST', this.workspace.path + path, { body }).then(
      (given) => (answer = given),
      () => undefined,
    );
    const latest = async () => (await this.workspace.view()).lastOperationId;
    await until(async () => expect(answer !== undefined || (await latest()) !== before).toBe(true));
    const id = await latest();
    if (id === before) return answer.body;
    const operation = () => api.get(`${this.workspace.path}/operations/${id}`);
    if (cut) {
      // Each look lets the operation get a little further.
      for (let looks = this.dice.below(12); looks > 0; looks--) await operation();
      await this.reprise.crashAndRestart();
    }
    await answered;
    return until(async () => {
      const ended = await operation();
      expect(['done', 'failed']).toContain(ended.status);
      return ended;
    });
  }
}
