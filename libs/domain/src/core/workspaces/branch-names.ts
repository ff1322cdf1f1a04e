export const BRANCH_STEM = 'reprise';

/** Git keeps a branch as a file, so one's name cannot be a folder in another's. Some disks ignore case. */
export function collides(branch: string, others: string[]): boolean {
  const [own = '', ...taken] = [branch, ...others].map((name) => `${name.toLowerCase()}/`);
  return taken.some((other) => own.startsWith(other) || other.startsWith(own));
}

/** For a repository that has no room under `reprise/`. */
export const flatBranch = (slug: string): string => `${BRANCH_STEM}-${slug}`;

export const branchFor = (slug: string, taken: string[]): string =>
  taken.some((name) => name.toLowerCase() === BRANCH_STEM) ? flatBranch(slug) : `${BRANCH_STEM}/${slug}`;

/** Named as its sibling is, which saw the repository's branches. */
export const branchBeside = (slug: string, sibling: string | null): string =>
  sibling?.startsWith(flatBranch('')) ? flatBranch(slug) : branchFor(slug, []);
