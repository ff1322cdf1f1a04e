import type { AgentSettings, QuotaView } from '#events';
import type { State } from '../../engine/state.js';
import { quotaOf, type Gate } from './projection.js';

export const gateOf = ({ host, settings }: { host: string; settings: AgentSettings }): Gate => ({
  host,
  agent: settings.agent,
});

/** Null once the reset has come. */
export function closedUntil(state: State, gate: Gate, now: string): string | null {
  const { until } = quotaOf(state, gate);
  return until !== null && until > now ? until : null;
}

/** How many turns a gate lets start. After the reset one goes first, and if it proves nothing, the next. */
export function turnsAllowedBy(state: State, gate: Gate, now: string): 'all' | 'one' | 'none' {
  const { until, probeTurnId } = quotaOf(state, gate);
  if (until === null) return 'all';
  const isProbing = probeTurnId !== null && state.get('work', probeTurnId)?.abandoned === false;
  return until > now || isProbing ? 'none' : 'one';
}

export function quotaViewOf(state: State, gate: Gate, now: string): QuotaView {
  const { warning } = quotaOf(state, gate);
  const isOver = warning?.resetAt && warning.resetAt <= now;
  return { quotaUntil: closedUntil(state, gate, now), quotaWarning: isOver ? null : warning };
}

export const quotaSentence = (until: string | null): string =>
  until === null
    ? 'The agent’s usage limit should be over. One turn goes first, to make sure.'
    : 'The agent has reached its usage limit. Work goes on at the reset.';
