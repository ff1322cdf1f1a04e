import { isApp, type AgentSettings, type SettingsChange } from '#events';
import { optionsOf, type HostRow } from './projection.js';
import { refuse, type Refusal } from '../../engine/decision.js';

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

/** The first of a chosen model and effort that the agent did not offer when it last started. */
export function unoffered(host: HostRow, agent: string, chosen: SettingsChange = {}) {
  const { models = [], efforts = [] } = optionsOf(host, agent) ?? {};
  return [
    { setting: 'model', value: chosen.model, ids: models.map(({ id }) => id) },
    { setting: 'effort', value: chosen.effort, ids: efforts.map(({ id }) => id) },
  ].find(({ value, ids }) => value && !ids.includes(value));
}

/** For a session that starts later and unwatched, when a failed start would cost more than a refusal now. */
export function refuseUnoffered(
  host: HostRow,
  settings: AgentSettings,
  chosen?: SettingsChange,
): Refusal | undefined {
  const found = host.agents.find(({ id }) => id === settings.agent);
  if (!found) return refuseUnknownAgent(host, settings);
  if (!found.available)
    return refuse('invalid_request', `settings.agent: ${found.name} is not installed. ${found.remedy}`);
  const fault = unoffered(host, found.id, chosen);
  const advice = fault?.ids.length
    ? `Choose one of ${fault.ids.join(', ')}.`
    : 'It has named none, or could not be started.';
  return (
    fault &&
    refuse(
      'invalid_request',
      `settings.${fault.setting}: ${found.name} does not offer "${fault.value}". ${advice}`,
    )
  );
}

export const refuseAppsMode = (actor: string, from: AgentSettings, to: AgentSettings): Refusal | undefined =>
  isApp(actor) && to.permissionMode !== from.permissionMode
    ? refuse('owner_only', 'Only the owner can change a permission mode.')
    : undefined;
