import type { BranchMove } from '#events';
import type { ProcessScope } from '../../core/processes/process-scope.js';
import { Git } from '../../core/repositories/git.js';

/** What an operation that moves a branch works with. */
export interface Delivery {
  scope: ProcessScope;
  /** A folder of its own, which does not exist yet. */
  scratch: string;
  /** Git's, as `key=value`. */
  settings: string[];
  /** Stores what is about to happen, for whoever looks after an interruption. */
  plan: (move: BranchMove) => Promise<void>;
  /** Stores where the base stands, before it is merged in. */
  noteBase: (commits: string[]) => Promise<void>;
}

/** A whole working tree: the owner's own, or a workspace's. */
export interface Checkout {
  git: Git;
  root: string;
}

export async function checkoutAround(scope: ProcessScope, dir: string): Promise<Checkout> {
  const root = await new Git(scope, dir).run('rev-parse', '--show-toplevel');
  return { git: new Git(scope, root), root };
}

export const isMerging = async (git: Git): Promise<boolean> =>
  (await git.ask('rev-parse', '--quiet', '--verify', 'MERGE_HEAD')) !== null;

/** The path in an entry of `uncommittedIn`, from the checkout's root. */
export const pathOf = (entry: string): string => entry.slice(3);
