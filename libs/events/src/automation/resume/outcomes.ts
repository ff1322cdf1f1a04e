import { z } from 'zod';
import { ofTurn } from '../../core/turns/outcomes.js';
import { waitReason } from '../../core/turns/views.js';
import { resumeTally } from './views.js';

const ofRun = z.object({ runId: z.string() });
const ofCandidate = ofRun.extend({ sessionId: z.string() });

export const resumeOutcomes = {
  ResumeAllStarted: ofRun.extend({
    total: z.int(),
    /** A candidate that is skipped has no turn. */
    candidates: z.array(z.object({ sessionId: z.string(), turnId: z.string().nullable() })),
  }),
  SessionResumed: ofCandidate,
  SessionResumeDelayed: ofCandidate.extend({ reason: waitReason }),
  SessionResumeSkipped: ofCandidate.extend({ code: z.string() }),
  SessionResumeFailed: ofCandidate.extend({ error: z.string() }),
  ResumeAllCancelled: ofRun,
  ResumeAllFinished: resumeTally,
  /** `turnId` is the turn that was interrupted. */
  SessionAutoResumed: ofTurn,
  AutoResumeGivenUp: ofTurn,
};
