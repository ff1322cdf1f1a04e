import { z } from 'zod';
import { agentSettings } from '../agents/settings.js';
import { ofWorkspace } from '../workspaces/outcomes.js';
import { sessionKind, sessionMode } from './views.js';

export const ofSession = ofWorkspace.extend({ sessionId: z.string() });

export const sessionOutcomes = {
  SessionCreated: ofSession.extend({
    kind: sessionKind,
    mode: sessionMode,
    parentSessionId: z.string().optional(),
    rootSessionId: z.string().optional(),
    /** Without one, the first message names the session. */
    title: z.string().nullable(),
    settings: agentSettings,
  }),
  SessionRenamed: ofSession.extend({ title: z.string() }),
  /** A loop's iteration that a review reports to is the owner's from then on. */
  SessionBecameChat: ofSession,
  SessionModeChosen: ofSession.extend({ mode: sessionMode }),
  /** Its agent is not to be kept warm. */
  AgentReleased: ofSession,
  SessionSettingsChosen: ofSession.extend({ settings: agentSettings }),
  /** The agent's own id for the conversation. It is given to no other agent. */
  ConversationOpened: ofSession.extend({
    agent: z.string(),
    conversationId: z.string(),
    /** What the agent is told of an earlier conversation that it cannot load, a side chat's parent, or the changes to review. */
    history: z.string().nullable(),
  }),
  /** The owner stopped an interrupted session: it is no longer offered for resuming. */
  InterruptionDismissed: ofSession,
};
