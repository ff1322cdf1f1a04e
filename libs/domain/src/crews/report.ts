import type { Outcome } from '#events';
import { deliver } from '../returns/deliver.js';
import { pendingReturnOf } from '../returns/projection.js';
import type { SessionRow } from '../sessions/projection.js';
import { titleOf } from '../sessions/title.js';
import type { Context } from '../state/decision.js';
import type { State } from '../state/state.js';
import { crewAdvice } from './prompts.js';

/** Nothing, unless the session is a sub-agent that has yet to report. */
export function reportToRoot(
  state: State,
  session: SessionRow,
  news: 'finished' | 'failed' | 'was stopped',
  text: string,
  context: Context,
): Outcome[] {
  const promised = session.rootSessionId === null ? undefined : pendingReturnOf(state, session.id);
  if (!promised) return [];
  const advice = crewAdvice(state.must('workspaces', session.workspaceId).branch);
  return deliver(
    state,
    promised,
    { heading: `The sub-agent “${titleOf(session)}” ${news}.`, text, advice },
    context,
  );
}
