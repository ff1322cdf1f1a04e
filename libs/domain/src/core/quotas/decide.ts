import type { Outcome } from '#events';
import { accept, refuse, type Deciders } from '../../engine/decision.js';
import { closedUntil } from './gate.js';

export const quotaDeciders: Deciders = {
  QuotaOpeningRequested(state, { agent, host: named }, { now }) {
    const hosts = state.find('hosts', {}).filter(({ id }) => named === undefined || id === named);
    if (hosts.length === 0) return refuse('host_not_found');
    if (!hosts.some(({ agents }) => agents.some(({ id }) => id === agent))) return refuse('agent_not_found');
    const closed = hosts
      .map(({ id }) => ({ host: id, agent }))
      .filter((gate) => closedUntil(state, gate, now));
    return accept(closed.map((data): Outcome => ({ type: 'QuotaWaitEnded', data })));
  },
};
