import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Listing } from './folder-listing.js';

/** The tree that a store's index gave when it last held every listed file. Most looks find that nothing has changed. */
export class LastLook {
  private readonly file: string;

  constructor(private readonly store: string) {
    this.file = join(store, 'last-look');
  }

  /** Undefined if the listing or the index is another by now. It knows nothing of the files' contents. */
  async treeFor(listing: Listing): Promise<string | undefined> {
    const [tree, key] = (await readFile(this.file, 'utf8').catch(() => '')).split(' ');
    return key === this.keyOf(listing) ? tree : undefined;
  }

  /** The key comes last, so a file that a crash cut short matches nothing. */
  remember(listing: Listing, tree: string): Promise<void> {
    return writeFile(this.file, `${tree} ${this.keyOf(listing)}`);
  }

  forget(): Promise<void> {
    return rm(this.file, { force: true });
  }

  /** Git never writes an index in place. */
  private keyOf({ tracked, untracked, unreadableFolders }: Listing): string {
    const index = statSync(join(this.store, 'index'), { bigint: true, throwIfNoEntry: false });
    const paths = [tracked, untracked, unreadableFolders].map((list) => list.join('\0'));
    return hash('sha1', [index?.ino, index?.ctimeNs, index?.size, ...paths].join('\0\0'));
  }
}
