import type { ChangesView } from '#events';
import { section } from '../../engine/prompt-section.js';

export const reviewPrompt = (
  job: string,
  instructions = '',
): string => `You are reviewing another agent's work in this folder. The tools named below belong to the MCP server "reprise"; search for them if they are not listed.

${job}${section('review_instructions', instructions, 200_000)}Your job is the review. Change nothing, unless the instructions above say so.

1. Read the changes. \`get_changes(path, offset)\` gives them, uncommitted ones included. Read the code around them too.
2. Look for what would hurt: wrong behaviour, a goal or criterion that is not met, missed edge cases, weakened or missing tests, unsafe handling of input. Confirm each suspicion in the code, and leave out matters of taste.
3. Call \`submit_review(approved, findings)\`. Approve only if the work can ship as it is. Each finding may become a task for a session that knows nothing else, so say where it is and how it fails.
4. End with your report as your last message: the verdict, then the findings, worst first. Only that message is passed on.`;

export const changesPrompt = ({ summary, patch, nextOffset }: ChangesView): string =>
  summary === ''
    ? 'The workspace has no changes against its base.'
    : `These are the changes to review.\n\n${section('changed_files', summary, 40_000)}${section('patch', patch, 300_000)}${nextOffset === null ? '' : `The patch goes on: call \`get_changes(offset)\` with ${nextOffset}.`}`;

export const REVIEW_ADVICE =
  'Check each finding against the code, since the reviewer may be wrong. Sum up which ones hold, and then wait: fix nothing until the owner says so.';
