import type { ForgeSighting } from '#domain';
import type { ForgeCheck, IssueSummary, MergeMethod } from '#events';

export interface Author {
  /** As people write it. */
  name: string;
  /** As the API takes it. */
  id: string;
}

export interface Comment {
  id: string;
  author: Author;
  text: string;
  url: string | null;
}

export interface Thread {
  id: string;
  isResolved: boolean;
  path: string | null;
  line: number | null;
  comments: Comment[];
}

export interface CheckRun extends ForgeCheck {
  id: string;
  /** It ran and failed, and was not only cancelled or held for an approval. */
  isVerdict: boolean;
  readLog(): Promise<string>;
}

export interface Summary extends Pick<
  ForgeSighting,
  'state' | 'title' | 'review' | 'head' | 'base' | 'conflicts'
> {
  /** The latest run of each check, on the head. */
  runs: CheckRun[];
  /** It changes when the threads may have. */
  stamp: string;
}

export interface Issue extends IssueSummary {
  isOpen: boolean;
  /** The first is the issue's own text. */
  comments: Pick<Comment, 'author' | 'text'>[];
}

export interface Branches {
  url: string;
  isOpen: boolean;
  head: string;
  base: string;
  /** The path of the repository that has the head. Null if that was deleted. */
  headRepository: string | null;
}

/** One repository on a forge. */
export interface Forge {
  /** In one call. One that is not found is left out, and one that the forge is still preparing is null. */
  summaries(numbers: number[]): Promise<Map<number, Summary | null>>;
  threads(number: number): Promise<Thread[]>;
  canWrite(author: Author): Promise<boolean>;
  reply(number: number, threadId: string, text: string): Promise<void>;
  /** Only if its head is still this commit. */
  merge(number: number, head: string, method: MergeMethod): Promise<void>;
  branchesOf(number: number): Promise<Branches>;
  /** Open ones, oldest first. It stops reading once it has more than `max`. */
  issuesWith(labels: string, max: number): Promise<IssueSummary[]>;
  issue(number: number): Promise<Issue>;
}
