import type { AgentView } from '#events';
import { quotaViewOf } from '../quotas/gate.js';
import { type State } from '../../engine/state.js';
import { optionsOf, type HostRow } from './projection.js';

export function agentViews(state: State, host: HostRow, now: string): AgentView[] {
  return state.each(host.agents, (agent) => {
    const { models = [], efforts = [], acceptsImages = null } = optionsOf(host, agent.id) ?? {};
    return {
      ...agent,
      host: host.id,
      isDefault: agent.id === host.defaultAgent,
      models,
      efforts,
      acceptsImages,
      ...quotaViewOf(state, { host: host.id, agent: agent.id }, now),
    };
  });
}
