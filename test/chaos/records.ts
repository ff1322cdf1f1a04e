import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

type Book = 'writers' | 'services' | 'files' | 'commits' | 'repeats';

/** Tells a process from every other. Pids alone repeat from one sandbox to the next. */
export const identityOf = (pid: string) => `${pid}@$(cut -d" " -f22 /proc/${pid}/stat 2>/dev/null)`;

/** What a job's agents, checks and services note down themselves, outside its folders and out of Reprise's sight. */
export class Records {
  constructor(readonly dir: string) {}

  /** A shell command that adds a line. */
  note(book: Book, words: string): string {
    return `echo ${words} >> ${join(this.dir, book)}`;
  }

  /** A shell command that says who is at work in this folder. */
  sign(book: Book, who: string): string {
    return this.note(book, `$REPRISE_WORKSPACE_ID:$PWD ${who}`);
  }

  read(book: Book): string[] {
    const file = join(this.dir, book);
    return existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, -1) : [];
  }

  /** Those that signed again after another had begun in their folder. */
  overlaps(book: Book): string[] {
    const lastIn = new Map<string, string>();
    const [seen, overlapping] = [new Set<string>(), new Set<string>()];
    for (const line of this.read(book)) {
      const [folder] = line.split(' ');
      if (seen.has(line) && lastIn.get(folder) !== line) overlapping.add(line);
      seen.add(line);
      lastIn.set(folder, line);
    }
    return [...overlapping];
  }
}
