import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** A checkpoint's age is its commit's, so sharing one can make it expire this much sooner. */
const SHARED_FOR_MS = 3_600_000;

/** The commit that a store made last. Checkpoints of the same files share it, which spares them starting git. */
export class LastSave {
  private readonly file: string;

  constructor(store: string) {
    this.file = join(store, 'last-save');
  }

  async commitOf(tree: string): Promise<string | undefined> {
    const [commit, savedAt, savedTree] = (await readFile(this.file, 'utf8').catch(() => '')).split(' ');
    return savedTree === tree && Math.abs(Date.now() - Number(savedAt)) < SHARED_FOR_MS ? commit : undefined;
  }

  /** Only once a ref keeps the commit. The tree comes last, so a file that a crash left partial matches nothing. */
  remember(tree: string, commit: string): Promise<void> {
    return writeFile(this.file, `${commit} ${Date.now()} ${tree}`);
  }

  forget(): Promise<void> {
    return rm(this.file, { force: true });
  }
}
