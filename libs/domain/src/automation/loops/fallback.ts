import type { AgentSettings, Outcome } from '#events';
import { closedUntil, gateOf } from '../../core/quotas/gate.js';
import type { State } from '../../engine/state.js';
import type { LoopRow } from '../loop-state/projection.js';

/** Who takes the next iteration. While every choice is at its limit, `waitsUntil` is the first reset. */
export function iterationAgent(
  state: State,
  loop: LoopRow,
  now: string,
): { settings: AgentSettings; waitsUntil?: string } {
  const { host, settings: own } = state.must('workspaces', loop.id);
  const choices = [own, ...(loop.fallback ? [{ ...own, ...loop.fallback }] : [])];
  const resets = choices.map(({ agent }) => closedUntil(state, { host, agent }, now));
  const settings = choices[resets.indexOf(null)];
  return settings
    ? { settings }
    : { settings: own, waitsUntil: resets.filter((reset) => reset !== null).sort()[0] };
}

/** A gate may close on an iteration that is already queued. */
export function rerouteIteration(state: State, loop: LoopRow, now: string): Outcome[] {
  const session = loop.turn?.isOpen ? state.must('sessions', loop.turn.sessionId) : undefined;
  if (session?.kind !== 'loop' || session.status !== 'queued') return [];
  // With no fallback, it may still be waiting on one that was removed.
  if (!loop.fallback && !closedUntil(state, gateOf(session), now)) return [];
  const { settings, waitsUntil } = iterationAgent(state, loop, now);
  return waitsUntil !== undefined || settings.agent === session.settings.agent
    ? []
    : [{ type: 'SessionSettingsChosen', data: { workspaceId: loop.id, sessionId: session.id, settings } }];
}
