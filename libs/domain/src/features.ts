import { approvalDeciders } from './approvals/decide.js';
import { approvalProjector } from './approvals/projection.js';
import { hostProjector } from './hosts/projection.js';
import { resumeDeciders } from './resume/decide.js';
import { resumeProjector } from './resume/projection.js';
import { tallyResumeRun } from './resume/react.js';
import { sessionDeciders } from './sessions/decide.js';
import { sessionProjector } from './sessions/projection.js';
import type { Deciders, Reaction } from './state/decision.js';
import type { Projector } from './state/projector.js';
import { transcriptProjector } from './transcript/projection.js';
import { turnDeciders } from './turns/decide.js';
import { turnProjector } from './turns/projection.js';
import { stopArchivedSessions } from './turns/react.js';
import { workspaceDeciders } from './workspaces/decide.js';
import { workspaceProjector } from './workspaces/projection.js';

export const DECIDERS: Deciders = {
  ...workspaceDeciders,
  ...sessionDeciders,
  ...turnDeciders,
  ...approvalDeciders,
  ...resumeDeciders,
};

/** In order: each sees the rows as those before it left them. */
export const PROJECTORS: Projector[] = [
  hostProjector,
  workspaceProjector,
  transcriptProjector,
  approvalProjector,
  sessionProjector,
  turnProjector,
  resumeProjector,
];

/** In order: each sees the outcomes of those before it. Replay runs none. */
export const REACTIONS: Reaction[] = [stopArchivedSessions, tallyResumeRun];
