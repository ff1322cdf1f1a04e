import { section } from '../../engine/prompt-section.js';

const resolving = (files: string[], whatToMerge: string) =>
  `${section('conflicting_files', files.join('\n'), 40_000)}${whatToMerge} Resolve each conflict so that the intent of both sides is kept. Run the project's checks, and commit the merge. Do not rebase, and do not push.`;

export const conflictPrompt = (baseBranch: string, files: string[]): string =>
  section('base_branch', baseBranch, 5000) +
  resolving(
    files,
    'Merge the base branch into this one, and then its upstream, if it has one that is ahead.',
  );

export const pullConflictPrompt = (files: string[]): string =>
  resolving(files, 'Someone else has pushed to this branch. Merge its remote-tracking branch into it.');
