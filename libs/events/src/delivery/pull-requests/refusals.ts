export const pullRequestRefusals = {
  forge_missing: [
    409,
    'Install `gh` for GitHub or `glab` for GitLab on the workspace’s host, and sign in with it.',
  ],
  forge_failed: [409, 'The pull request could not be opened or read.'],
  pull_request_not_found: [404, 'No pull request was opened from this workspace.'],
} as const;
