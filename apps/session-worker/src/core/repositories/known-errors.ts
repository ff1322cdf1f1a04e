/** What git says of a repository that it cannot work in as things stand, and what the owner can do about it. */
const KNOWN_ERRORS: [said: RegExp, explain: (named: string) => string][] = [
  [
    /(?:dubious ownership in repository at|unsafe repository \() ?'(.+)'/,
    (folder) =>
      `Git does not trust ${folder}, because another user owns it. If you do, run \`git config --global --add safe.directory '${folder}'\`.`,
  ],
  [
    /is already (?:checked out|used by worktree) at '(.+)'/,
    (folder) => `The branch is checked out in ${folder}. Switch to another branch there, then try again.`,
  ],
  [
    /git-lfs: (?:command )?not found|'lfs' is not a git command/,
    () =>
      'The repository uses Git LFS, but Reprise finds no git-lfs on its PATH. Install it, then try again.',
  ],
  [
    /fatal: (.+): smudge filter lfs failed/,
    (file) => `Git LFS could not download ${file}. Run \`git lfs fetch\` in the repository, then try again.`,
  ],
  [
    /fatal: (.+): smudge filter .+ failed/,
    (file) =>
      `The repository’s filter failed on ${file}. Make it work in a new \`git worktree\`, then try again.`,
  ],
  [
    /from promisor remote/,
    () =>
      'The repository is a partial clone, and git could not fetch the missing files. Make sure that `git fetch` works without a prompt, then try again.',
  ],
  [
    /unknown repository extensions? found:\s+(\S+)/,
    (extension) =>
      `The repository uses the extension ${extension}, which this git lacks. Install a newer git.`,
  ],
];

export function explainGitError(stderr: string): string | undefined {
  for (const [said, explain] of KNOWN_ERRORS) {
    const match = said.exec(stderr);
    if (match) return explain(match[1] ?? '');
  }
  return undefined;
}
