import { Injectable } from '@nestjs/common';
import type { WorkspaceRow } from '#domain';
import { shorten, type Outcome } from '#events';
import { Installation, messageOf } from '#platform';
import { oneAtATime } from '../../engine/one-at-a-time.js';
import { ProcessScope } from '../processes/process-scope.js';
import { Processes } from '../processes/processes.js';
import { CheckpointStore } from './checkpoint-store.js';
import { ObjectStore } from './object-store.js';

const SAVE_WITHIN_MS = 120_000;

const TEST_FILE = /(^|\/)(tests?|specs?|__tests__|e2e)\/|(^|\/)test[_.-]|[._-](test|spec)s?\.|Tests?\.\w+$/;

/** As many file names as an event has room for. */
export const listable = (files: string[]): string[] => files.slice(0, 100).map((file) => shorten(file, 300));

export type Checkpoint = Outcome<'CheckpointSaved' | 'CheckpointFailed'>;

export const treeOf = ({ data }: Checkpoint): string | null => ('tree' in data ? data.tree : null);

interface Occasion {
  turnId?: string | null;
  beforeTurnId?: string;
  /** Test files that differ from this tree are listed. */
  baseTree?: string | null;
}

@Injectable()
export class Checkpoints {
  /** A loop's task saves the same tree four times in a row. */
  private lastComparison: { trees: string; changedTests: string[] } | undefined;

  constructor(
    private readonly installation: Installation,
    private readonly processes: Processes,
  ) {}

  /** Never throws: work that cannot be saved must still be able to end. */
  async save(
    workspace: WorkspaceRow,
    { turnId = null, beforeTurnId, baseTree = null }: Occasion = {},
  ): Promise<Checkpoint> {
    const of = { workspaceId: workspace.id, turnId, beforeTurnId };
    try {
      return await this.read(workspace, async (store) => {
        const { tree, commit, unsaved } = await store.save(turnId ?? undefined);
        if (unsaved) throw new Error(unsaved.reason);
        const changedTests = baseTree === null ? [] : await this.changedTests(store, baseTree, tree);
        return { type: 'CheckpointSaved', data: { ...of, tree, commit, changedTests } };
      });
    } catch (error) {
      return { type: 'CheckpointFailed', data: { ...of, error: shorten(messageOf(error), 1000) } };
    }
  }

  read<Result>(workspace: WorkspaceRow, work: (store: CheckpointStore) => Promise<Result>): Promise<Result> {
    return this.alone(workspace, async (scope) =>
      work(await CheckpointStore.open(scope, this.installation, workspace)),
    );
  }

  /** For work on the store that needs no folder. */
  maintain<Result>(workspace: WorkspaceRow, work: (store: ObjectStore) => Promise<Result>): Promise<Result> {
    const { home } = this.installation.settings;
    return this.alone(workspace, async (scope) => work(await ObjectStore.open(scope, home, workspace)));
  }

  private async changedTests(store: CheckpointStore, from: string, to: string): Promise<string[]> {
    const trees = `${from}..${to}`;
    if (this.lastComparison?.trees === trees) return this.lastComparison.changedTests;
    const changedTests = listable(
      (await store.changedFiles(from, to)).filter((file) => TEST_FILE.test(file)),
    );
    this.lastComparison = { trees, changedTests };
    return changedTests;
  }

  private alone<Result>(
    { id }: WorkspaceRow,
    work: (scope: ProcessScope) => Promise<Result>,
  ): Promise<Result> {
    return oneAtATime(id, () => this.processes.within(id, SAVE_WITHIN_MS, work));
  }
}
