import { section } from '../../engine/prompt-section.js';

export const conflictPrompt = (baseBranch: string, files: string[]): string =>
  `${section('base_branch', baseBranch, 5000)}${section('conflicting_files', files.join('\n'), 40_000)}Merge the base branch into this one, and then its upstream, if it has one that is ahead. Resolve each conflict so that the intent of both sides is kept. Run the project's checks, and commit the merge. Do not rebase, and do not push.`;
