import { sentenceOf, shorten, type ResumeRunView, type ResumeTally } from '#events';
import { titleOf } from '../../core/sessions/title.js';
import type { State } from '../../engine/state.js';
import type { ResumeRunRow } from './projection.js';

export function tallyOf({ id, candidates, cancelled }: ResumeRunRow): ResumeTally {
  return {
    runId: id,
    total: candidates.length,
    resumed: candidates.flatMap(({ sessionId, fate }) => (fate.is === 'resumed' ? [sessionId] : [])),
    waiting: candidates.flatMap(({ sessionId, fate }) =>
      fate.is === 'waiting' ? [{ sessionId, reason: fate.reason }] : [],
    ),
    skipped: candidates.flatMap(({ sessionId, fate }) =>
      fate.is === 'skipped' ? [{ sessionId, code: fate.code }] : [],
    ),
    failed: candidates.flatMap(({ sessionId, fate }) =>
      fate.is === 'failed' ? [{ sessionId, error: fate.error }] : [],
    ),
    cancelled,
  };
}

const NEEDS_NOTHING = ['turn_not_failed', 'resume_cancelled'];

/** In the words of each turn's end, for as long as its workspace exists. */
function failuresOf(state: State, { candidates }: ResumeRunRow): ResumeTally['failed'] {
  const failures = state.each(candidates, ({ sessionId, turnId, fate }) => {
    if (fate.is !== 'failed' || turnId === null) return [];
    const ending = state.get('turns', turnId)?.ending;
    return [{ sessionId, error: ending && 'detail' in ending ? shorten(ending.detail, 300) : fate.error }];
  });
  return failures.flat();
}

export function resumeRunViewOf(state: State, run: ResumeRunRow): ResumeRunView {
  const tally = { ...tallyOf(run), failed: failuresOf(state, run) };
  const leftBehind = [
    ...tally.failed.map(({ sessionId, error }) => ({ sessionId, reason: error })),
    ...tally.skipped
      .filter(({ code }) => !NEEDS_NOTHING.includes(code))
      .map(({ sessionId, code }) => ({ sessionId, reason: sentenceOf(code) })),
  ];
  const needsOwner = state.each(leftBehind, ({ sessionId, reason }) => {
    const session = state.get('sessions', sessionId);
    const isDealtWith =
      session?.status !== 'interrupted' || state.get('workspaces', session.workspaceId)?.archived !== false;
    return isDealtWith ? [] : [{ sessionId, title: titleOf(session), reason }];
  });
  return {
    ...tally,
    status: run.status,
    startedAt: run.startedAt,
    finishedAt: run.finishedAt,
    needsOwner: needsOwner.flat(),
  };
}
