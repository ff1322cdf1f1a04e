import type { AgentSettings, SettingsChange } from '#events';
import type { HostRow } from '../hosts/projection.js';
import { refuse, type Refusal } from '../state/decision.js';

/** A model and an effort belong to one agent, so another agent starts from its own defaults. */
export function changeSettings(current: AgentSettings, change: SettingsChange = {}): AgentSettings {
  const isOtherAgent = change.agent !== undefined && change.agent !== current.agent;
  return { ...current, ...(isOtherAgent && { model: null, effort: null }), ...change };
}

export function refuseUnknownAgent(host: HostRow, { agent }: AgentSettings): Refusal | undefined {
  const known = host.agents.map(({ id }) => id);
  if (known.includes(agent)) return undefined;
  return refuse(
    'invalid_request',
    `settings.agent: there is no agent "${agent}". Choose one of ${known.join(', ')}.`,
  );
}
