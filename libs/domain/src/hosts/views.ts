import type { AgentView } from '#events';
import type { HostRow } from './projection.js';

export function agentViews(host: HostRow): AgentView[] {
  return host.agents.map((agent) => {
    const { models = [], efforts = [] } = host.offers.find((offer) => offer.agent === agent.id) ?? {};
    return {
      ...agent,
      host: host.id,
      isDefault: agent.id === host.defaultAgent,
      models,
      efforts,
      quotaUntil: null,
    };
  });
}
