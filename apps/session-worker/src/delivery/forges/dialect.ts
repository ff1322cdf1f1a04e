import type { PullRequestLink, PullRequestView } from '#events';

export interface Proposal {
  title: string;
  body: string;
  draft: boolean;
  head: string;
  /** The address of the remote that has the branch, if there are others: it may then be a fork. */
  source: string | null;
  /** Null leaves it to the repository's default branch. */
  base: string | null;
}

/** How one forge's command line is spoken. Values are joined to their flags, so none can be taken for a flag. */
export interface Dialect {
  /** What to install. */
  name: string;
  /** The variable that names the host for a call of its API. */
  hostVariable: string;
  /** Prints the repository to which the folder's pull requests go. */
  locate: { args: string[]; read: (answer: unknown) => string };
  create(proposal: Proposal): { args: string[]; input?: string };
  /** Finds a pull request's address in what `create` printed, and captures its number. */
  address: RegExp;
  /** The cause of a failure, out of all that the program printed as an error. */
  complaint(stderr: string): string;
  /** If the complaint is that the branch has a pull request, a text with its address. `ask` runs the program. */
  existing(complaint: string, ask: (args: string[]) => Promise<unknown>): Promise<string | undefined>;
  view(link: PullRequestLink): string[];
  read(answer: unknown): Omit<PullRequestView, keyof PullRequestLink>;
}
