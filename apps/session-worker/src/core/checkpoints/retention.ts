import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { Injectable, Logger } from '@nestjs/common';
import { expendableTrees, expireCheckpoints, type WorkspaceRow } from '#domain';
import { Installation, messageOf } from '#platform';
import { Host } from '../hosts/host.js';
import { Checkpoints } from './checkpoints.js';
import { growthMark, ObjectStore, storeFolder, type StoredCheckpoint } from './object-store.js';

const DAY_MS = 86_400_000;
/** Each checkpoint with changes adds a pack, and git opens them all. */
const MAX_PACKS = 50;

/** Each tree once, by when it was last saved. */
function treesByAge(checkpoints: StoredCheckpoint[]): [tree: string, savedAt: number][] {
  return [...new Map(checkpoints.map(({ tree, savedAt }) => [tree, savedAt]))].sort(([, a], [, b]) => a - b);
}

/** Keeps a workspace's checkpoints within their age and size limits. */
@Injectable()
export class Retention {
  constructor(
    private readonly installation: Installation,
    private readonly host: Host,
    private readonly checkpoints: Checkpoints,
  ) {}

  /** Only for work that holds the folder and has recorded its checkpoints, so that the rules know every tree in use. */
  async apply(workspace: WorkspaceRow): Promise<void> {
    // Even unchanged files get a new commit after an hour, so age is not overlooked.
    const mark = growthMark(storeFolder(this.installation.settings.home, workspace.id));
    if (!existsSync(mark)) return;
    await this.checkpoints
      .maintain(workspace, (store) => this.trim(store, workspace.id).then(() => rm(mark, { force: true })))
      .catch((error: unknown) =>
        new Logger(Retention.name).warn(`Old checkpoints were not removed: ${messageOf(error)}`),
      );
  }

  private async trim(store: ObjectStore, workspaceId: string): Promise<void> {
    const { checkpointDays, checkpointMegabytes } = this.installation.config;
    const keptFrom = Date.now() - checkpointDays * DAY_MS;
    const maxBytes = checkpointMegabytes * 2 ** 20;
    for (;;) {
      const [checkpoints, { bytes, packedBytes, packs }] = await Promise.all([
        store.checkpoints(),
        store.usage(),
      ]);
      const trees = treesByAge(checkpoints);
      const due =
        packedBytes > maxBytes
          ? await this.olderHalf(
              workspaceId,
              trees.map(([tree]) => tree),
            )
          : trees.flatMap(([tree, savedAt]) => (savedAt < keptFrom ? tree : []));
      // Recorded first, so that no rewind is ever accepted to a tree that is gone.
      const expired =
        due.length === 0
          ? []
          : await this.host.observe((state) => expireCheckpoints(state, workspaceId, due));
      await store.drop(checkpoints.filter(({ tree }) => expired.includes(tree)));
      // Loose objects may be garbage, such as what a diff wrote, so they count only once they are packed.
      const mayBeOver = bytes > maxBytes && packedBytes <= maxBytes;
      if (expired.length === 0 && !mayBeOver && packs <= MAX_PACKS) return;
      await store.compact();
    }
  }

  private async olderHalf(workspaceId: string, trees: string[]): Promise<string[]> {
    const expendable = await this.host.read((state) => expendableTrees(state, workspaceId, trees));
    return expendable.slice(0, Math.ceil(expendable.length / 2));
  }
}
