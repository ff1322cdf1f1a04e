import type { WaitReason } from '#events';
import { put, update, type Projector } from '../../engine/projector.js';
import type { State } from '../../engine/state.js';

type Fate =
  | { is: 'pending' }
  | { is: 'resumed' }
  | { is: 'waiting'; reason: WaitReason }
  | { is: 'skipped'; code: string }
  | { is: 'failed'; error: string };

export interface ResumeRunRow {
  id: string;
  position: number;
  status: 'running' | 'finished';
  candidates: { sessionId: string; turnId: string | null; fate: Fate }[];
  cancelled: boolean;
  startedAt: string;
  finishedAt: string | null;
}

export const runningResume = (state: State): ResumeRunRow | undefined =>
  state.find('resumeRuns', { status: 'running' })[0];

const settle = (state: State, { runId, sessionId }: { runId: string; sessionId: string }, fate: Fate) =>
  update(state, 'resumeRuns', runId, ({ candidates }) => ({
    candidates: candidates.map((candidate) =>
      candidate.sessionId === sessionId ? { ...candidate, fate } : candidate,
    ),
  }));

export const resumeProjector: Projector = {
  ResumeAllStarted: ({ position, time, data }) =>
    put('resumeRuns', {
      id: data.runId,
      position,
      status: 'running',
      candidates: data.candidates.map((candidate) => ({ ...candidate, fate: { is: 'pending' } })),
      cancelled: false,
      startedAt: time,
      finishedAt: null,
    }),
  SessionResumed: ({ data }, state) => settle(state, data, { is: 'resumed' }),
  SessionResumeDelayed: ({ data }, state) => settle(state, data, { is: 'waiting', reason: data.reason }),
  SessionResumeSkipped: ({ data }, state) => settle(state, data, { is: 'skipped', code: data.code }),
  SessionResumeFailed: ({ data }, state) => settle(state, data, { is: 'failed', error: data.error }),
  ResumeAllCancelled: ({ data }, state) => update(state, 'resumeRuns', data.runId, { cancelled: true }),
  ResumeAllFinished: ({ time, data }, state) =>
    update(state, 'resumeRuns', data.runId, { status: 'finished', finishedAt: time }),
};

export const AUTO_RESUMES_PER_HOUR = 5;

interface AutoResumeRow {
  /** The session's. */
  id: string;
  position: number;
  workspaceId: string;
  /** The latest few. */
  times: string[];
  /** The turn that it left to the owner. */
  gaveUpOn: string | null;
}

declare module '../../engine/tables.js' {
  interface Rows {
    resumeRuns: ResumeRunRow;
    autoResumes: AutoResumeRow;
  }
}

export const autoResumeProjector: Projector = {
  SessionAutoResumed({ position, time, data: { workspaceId, sessionId: id } }, state) {
    const times = [...(state.get('autoResumes', id)?.times ?? []), time].slice(-AUTO_RESUMES_PER_HOUR);
    return put('autoResumes', { id, position, workspaceId, times, gaveUpOn: null });
  },
  AutoResumeGivenUp: ({ data }, state) =>
    update(state, 'autoResumes', data.sessionId, { gaveUpOn: data.turnId }),
};
