import type { Outcome, TurnEnding } from '#events';
import { continuation } from '../../core/turns/continuation.js';
import type { Reaction } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { GAVE_UP } from './automatic.js';
import { runningResume } from './projection.js';
import { tallyOf } from './views.js';

interface Candidate {
  runId: string;
  sessionId: string;
}

/** A session reported as waiting may yet start, or fail to, while the run lasts. */
function settle(
  state: State,
  { turnId }: { turnId: string },
  outcome: (candidate: Candidate) => Outcome,
): Outcome[] {
  const run = runningResume(state);
  const candidate = run?.candidates.find((each) => each.turnId === turnId);
  const isOpen = candidate?.fate.is === 'pending' || candidate?.fate.is === 'waiting';
  return run && isOpen ? [outcome({ runId: run.id, sessionId: candidate.sessionId })] : [];
}

const skipped = (candidate: Candidate, code: string): Outcome => ({
  type: 'SessionResumeSkipped',
  data: { ...candidate, code },
});

function endedUnprompted(candidate: Candidate, ending: TurnEnding): Outcome {
  if (!('cause' in ending)) return skipped(candidate, 'turn_not_failed');
  if (ending.cause === 'cancelled') return skipped(candidate, 'resume_cancelled');
  // A run outlives its workspaces, so the agent's own words stay with the turn, where a deletion erases them.
  const error = `The turn ended before its prompt was sent (${ending.cause}).`;
  return { type: 'SessionResumeFailed', data: { ...candidate, error } };
}

function finishIfSettled(_: unknown, state: State): Outcome[] {
  const run = runningResume(state);
  const isSettled = run?.candidates.every(({ fate }) => fate.is !== 'pending');
  return run && isSettled ? [{ type: 'ResumeAllFinished', data: tallyOf(run) }] : [];
}

export const tallyResumeRun: Reaction = {
  TurnPrompted: ({ data }, state) =>
    settle(state, data, (candidate) => ({ type: 'SessionResumed', data: candidate })),
  TurnDelayed: ({ data }, state) =>
    settle(state, data, (candidate) => ({
      type: 'SessionResumeDelayed',
      data: { ...candidate, reason: data.reason },
    })),
  // A turn that the fault has left behind will say nothing more.
  WorkspaceFaulted: ({ data: { workId } }, state) =>
    workId === null
      ? []
      : settle(state, { turnId: workId }, (candidate) => ({
          type: 'SessionResumeDelayed',
          data: { ...candidate, reason: 'workspace' },
        })),
  TurnWithdrawn: ({ data }, state) =>
    settle(state, data, (candidate) => skipped(candidate, 'turn_not_failed')),
  TurnEnded: ({ data }, state) => settle(state, data, (candidate) => endedUnprompted(candidate, data)),

  SessionResumed: finishIfSettled,
  SessionResumeDelayed: finishIfSettled,
  SessionResumeSkipped: finishIfSettled,
  SessionResumeFailed: finishIfSettled,
};

export const continueAutoResumed: Reaction = {
  SessionAutoResumed: ({ data }, state, { newId }) => [
    continuation(state, state.must('sessions', data.sessionId), newId(), false),
  ],
  AutoResumeGivenUp: ({ data }, _, { newId }) => [
    { type: 'NoticeGiven', data: { ...data, messageId: newId(), text: GAVE_UP } },
  ],
};
