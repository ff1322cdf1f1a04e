import { checksCut, runningChecks } from '../checks/observe.js';
import type { Choice, FoundAgent, OutcomeData, TurnEnding } from '#events';
import { operationCut, runningOperations } from '../git/observe.js';
import { accept, refuse, type Decision } from '../state/decision.js';
import type { State } from '../state/state.js';
import { activeTurns, turnEnded } from '../turns/observe.js';
import { preparationCut } from '../workspaces/observe.js';
import { optionsOf } from './projection.js';

export const CUT_BY_RESTART: TurnEnding = {
  outcome: 'interrupted',
  cause: 'restart',
  detail: 'Reprise stopped while the agent was working.',
};

/** Answers with the new epoch, which shuts out the worker before. */
export function startHost(state: State, start: Omit<OutcomeData<'HostStarted'>, 'epoch'>): Decision<number> {
  const known = state.get('hosts', start.host);
  if (known && known.homeId !== start.homeId) return refuse('host_taken');
  const epoch = (known?.epoch ?? 0) + 1;
  return accept([{ type: 'HostStarted', data: { ...start, epoch } }], () => epoch);
}

/** Only for a worker that has confirmed its predecessor's processes gone. */
export function recoverHost(state: State, host: string, lastSeenAt: string): Decision {
  return accept([
    ...activeTurns(state, host).map((turn) => turnEnded(turn, CUT_BY_RESTART, lastSeenAt)),
    ...runningChecks(state, host).map((run) => checksCut(run, lastSeenAt)),
    ...runningOperations(state, host).map(operationCut),
    ...state.find('workspaces', { host, preparation: 'running' }).map(preparationCut),
  ]);
}

const fingerprint = (agents: FoundAgent[]) => JSON.stringify(agents, ['id', 'name', 'available', 'remedy']);

export function noteAgents(state: State, found: OutcomeData<'AgentsFound'>): Decision {
  const host = state.must('hosts', found.host);
  const isKnown =
    host.defaultAgent === found.defaultAgent && fingerprint(host.agents) === fingerprint(found.agents);
  return accept(isKnown ? [] : [{ type: 'AgentsFound', data: found }]);
}

const idsOf = (choices: Choice[] = []) => choices.map(({ id }) => id).join('\n');

export function noteAgentOptions(state: State, offer: OutcomeData<'AgentOptionsOffered'>): Decision {
  const known = optionsOf(state.must('hosts', offer.host), offer.agent);
  const isKnown =
    idsOf(known?.models) === idsOf(offer.models) &&
    idsOf(known?.efforts) === idsOf(offer.efforts) &&
    known?.acceptsImages === offer.acceptsImages;
  return accept(isKnown ? [] : [{ type: 'AgentOptionsOffered', data: offer }]);
}
