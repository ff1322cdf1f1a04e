import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { WorkspaceRow } from '#domain';
import { shorten, type Outcome } from '#events';
import { Installation, messageOf } from '#platform';
import { oneAtATime } from '../../engine/one-at-a-time.js';
import { Processes } from '../processes/processes.js';
import { CheckpointStore } from './checkpoint-store.js';

const SAVE_WITHIN_MS = 120_000;

const TEST_FILE = /(^|\/)(tests?|specs?|__tests__|e2e)\/|(^|\/)test[_.-]|[._-](test|spec)s?\.|Tests?\.\w+$/;

/** As many file names as an event has room for. */
export const listable = (files: string[]): string[] => files.slice(0, 100).map((file) => shorten(file, 300));

export type Checkpoint = Outcome<'CheckpointSaved' | 'CheckpointFailed'>;

@Injectable()
export class Checkpoints {
  constructor(
    private readonly installation: Installation,
    private readonly processes: Processes,
  ) {}

  /** Never throws: work that cannot be saved must still be able to end. */
  async save(
    workspace: WorkspaceRow,
    { turnId = null, baseTree = null }: { turnId?: string | null; baseTree?: string | null } = {},
  ): Promise<Checkpoint> {
    const of = { workspaceId: workspace.id, turnId };
    try {
      return await this.read(workspace, async (store) => {
        const saved = await store.save(turnId ?? randomUUID());
        const changed = baseTree === null ? [] : await store.changedFiles(baseTree, saved.tree);
        return {
          type: 'CheckpointSaved',
          data: { ...of, ...saved, changedTests: listable(changed.filter((file) => TEST_FILE.test(file))) },
        };
      });
    } catch (error) {
      return { type: 'CheckpointFailed', data: { ...of, error: shorten(messageOf(error), 1000) } };
    }
  }

  read<Result>(workspace: WorkspaceRow, work: (store: CheckpointStore) => Promise<Result>): Promise<Result> {
    return oneAtATime(workspace.id, () =>
      this.processes.within(workspace.id, SAVE_WITHIN_MS, async (scope) =>
        work(await CheckpointStore.open(scope, this.installation.settings.home, workspace)),
      ),
    );
  }
}
