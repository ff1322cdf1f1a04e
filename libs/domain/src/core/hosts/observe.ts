import type { Choice, FoundAgent, OutcomeData } from '#events';
import { accept, refuse, type Decision } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { optionsOf } from './projection.js';

/** Answers with the new epoch, which shuts out the worker before. */
export function startHost(state: State, start: Omit<OutcomeData<'HostStarted'>, 'epoch'>): Decision<number> {
  const known = state.get('hosts', start.host);
  if (known && known.homeId !== start.homeId) return refuse('host_taken');
  const epoch = (known?.epoch ?? 0) + 1;
  return accept([{ type: 'HostStarted', data: { ...start, epoch } }], () => epoch);
}

const fingerprint = (agents: FoundAgent[]) => JSON.stringify(agents, ['id', 'name', 'available', 'remedy']);

export function noteAgents(state: State, found: OutcomeData<'AgentsFound'>): Decision {
  const host = state.must('hosts', found.host);
  const isKnown =
    host.defaultAgent === found.defaultAgent && fingerprint(host.agents) === fingerprint(found.agents);
  return accept(isKnown ? [] : [{ type: 'AgentsFound', data: found }]);
}

export const noteDiskSpace = (state: State, found: OutcomeData<'DiskSpaceChanged'>): Decision =>
  accept(
    state.must('hosts', found.host).space === found.space ? [] : [{ type: 'DiskSpaceChanged', data: found }],
  );

const idsOf = (choices: Choice[] = []) => choices.map(({ id }) => id).join('\n');

export function noteAgentOptions(state: State, offer: OutcomeData<'AgentOptionsOffered'>): Decision {
  const known = optionsOf(state.must('hosts', offer.host), offer.agent);
  const isKnown =
    idsOf(known?.models) === idsOf(offer.models) &&
    idsOf(known?.efforts) === idsOf(offer.efforts) &&
    known?.acceptsImages === offer.acceptsImages;
  return accept(isKnown ? [] : [{ type: 'AgentOptionsOffered', data: offer }]);
}
