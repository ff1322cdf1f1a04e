export const pullRequestRefusals = {
  forge_missing: [
    409,
    'Install `gh` for GitHub or `glab` for GitLab on the workspace’s host, and sign in with it.',
  ],
  forge_failed: [409, 'The pull request could not be opened or read.'],
  pull_request_not_found: [404, 'No pull request was opened from this workspace.'],
  pull_request_ended: [409, 'The pull request is merged or closed.'],
  feedback_not_found: [404, 'The pull request has no such open check, comment or conflict.'],
  feedback_during_job: [409, 'A job that does not push is under way here. Wait for it, or stop it.'],
} as const;
