import { LIMITS, shorten, untrusted, type NewTask, type Proof, type ReviewComment } from '#events';
import type { TaskRow } from '../../proof/tasks/projection.js';
import { pullConflictPrompt } from '../git/prompts.js';
import { titleOf, type FeedbackRow } from './feedback.js';

const lastAttempt = ({ rounds }: FeedbackRow) =>
  rounds > 0
    ? 'An earlier try at this was pushed, and did not settle it. See what that did in `git log`.'
    : '';

const describeComment = ({ author, isTrusted, isOwn, text }: ReviewComment) =>
  `${author}${isOwn ? ', through Reprise' : ''}${isTrusted ? '' : ' (not known to have write access)'} wrote:\n${text.replace(/^/gm, '  ')}`;

function checkTask({ subject, log, occurrence }: FeedbackRow) {
  const printed = `Check: ${subject}\n\n${log || 'The forge gave no log.'}`;
  return [
    `A check of the pull request failed on commit ${occurrence}. Find the cause, reproduce it here if you can, and fix it. If the cause is not in this repository, change nothing and say so.`,
    untrusted('This is the name of the check, and the end of its log.', printed, 2 * LIMITS.checkLog),
  ];
}

function threadTask({ path, line, comments }: FeedbackRow) {
  const place = path === null ? [] : [`File: ${path}${line === null ? '' : `\nLine: ${line}`}`];
  return [
    'A review thread on the pull request is unresolved. Make the change that it asks for. If it asks a question, or you disagree, change nothing and say why. The summary of your verification is posted as the reply, so keep it to two sentences for the reviewer.',
    untrusted(
      'This is the thread, with its file and line.',
      [...place, ...comments.map(describeComment)].join('\n\n'),
      40_000,
    ),
  ];
}

const conflictTask = ({ source }: FeedbackRow) => [
  `The pull request conflicts with its base branch. ${source === null ? 'Merge the remote’s copy of that, and not a local one' : `Run \`git merge ${source}\`, which is where that stands`}. Resolve each conflict so that the intent of both sides is kept, and commit the merge. Do not rebase.`,
];

export function taskFor(row: FeedbackRow): NewTask {
  const parts = { check: checkTask, thread: threadTask, conflict: conflictTask }[row.kind](row);
  return {
    title: titleOf(row),
    description: [...parts, lastAttempt(row)].filter(Boolean).join('\n\n'),
    role: 'work',
  };
}

export const pullTask = (files: string[]): NewTask => ({
  title: 'Merge what others have pushed to the branch',
  description: pullConflictPrompt(files),
  role: 'work',
});

/** One line with no markup and no mention, so that an agent's words can command no bot and no forge. */
const asPlainLine = (text: string) =>
  shorten(text.replace(/\s+/g, ' ').trim(), 600)
    .replace(/[<[\\]/g, '\\$&')
    .replaceAll('@', '@\u200b');

export function replyTo({ verification }: TaskRow, pushed: string | null, proof: Proof | null): string {
  const checks =
    proof?.passed && !proof.stale ? ', which passed the workspace’s checks' : ', which no check has run on';
  const done =
    pushed === null ? 'Reprise changed nothing for this.' : `The branch is now at ${pushed}${checks}.`;
  return verification ? `${done} The agent says: ${asPlainLine(verification.summary)}` : done;
}
