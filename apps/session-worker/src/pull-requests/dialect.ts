import type { PullRequestLink, PullRequestView } from '#events';

export interface Proposal {
  title: string;
  body: string;
  draft: boolean;
  head: string;
  /** Null leaves it to the repository's default branch. */
  base: string | null;
}

/** How one forge's command line is spoken. Values are joined to their flags, so none can be taken for a flag. */
export interface Dialect {
  /** What to install. */
  name: string;
  create(proposal: Proposal): { args: string[]; input?: string };
  /** Finds a pull request's address in what `create` printed, and captures its number. */
  address: RegExp;
  view(link: PullRequestLink): string[];
  read(answer: unknown): Omit<PullRequestView, keyof PullRequestLink>;
}
