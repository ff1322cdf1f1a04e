import { admitOperations } from '../git/observe.js';
import { gateOf, passageOf } from '../quotas/gate.js';
import { isWriter } from '../sessions/projection.js';
import type { Context } from '../state/decision.js';
import type { Outcome, WaitReason } from '#events';
import type { State } from '../state/state.js';
import { whatBlocksTurns, writerIn } from './folder.js';
import { activeTurns } from './observe.js';
import { turnIds, type TurnRow } from './projection.js';

export interface HostCapacity {
  host: string;
  maxRunningTurns: number;
  coldStartConcurrency: number;
  /** Sessions whose agent is up, so that a turn needs no cold start. */
  warmSessionIds: ReadonlySet<string>;
}

function nextTurns(state: State, host: string): TurnRow[] {
  const heads = state.find('sessions', { host, status: 'queued' }).flatMap(({ queue }) => queue.slice(0, 1));
  return state
    .each(heads, ({ turnId }) => state.must('turns', turnId))
    .sort((a, b) => Number(b.attended) - Number(a.attended) || a.position - b.position);
}

const delay = (turn: TurnRow, reason: WaitReason): Outcome[] =>
  turn.delayedBy === reason ? [] : [{ type: 'TurnDelayed', data: { ...turnIds(turn), reason } }];

/** An offline host cannot say why its turns wait, so another says it. Nothing is ended. */
export function delayOfflineTurns(state: State, offlineHosts: string[]): Outcome[] {
  return offlineHosts
    .flatMap((host) => [
      ...nextTurns(state, host),
      ...activeTurns(state, host).filter(({ prompted }) => !prompted),
    ])
    .flatMap((turn) => delay(turn, 'host_offline'));
}

/** Gives the host's free folders and places to the work that has waited longest. */
export function admitWork(state: State, capacity: HostCapacity, { newId, now }: Context): Outcome[] {
  const { host, warmSessionIds } = capacity;
  const active = activeTurns(state, host);
  const isCold = ({ sessionId }: TurnRow) => !warmSessionIds.has(sessionId);
  const promisedFolders = new Set<string>();
  const probedAgents = new Set<string>();
  let places = capacity.maxRunningTurns - active.length;
  let coldStarts =
    capacity.coldStartConcurrency - active.filter((turn) => !turn.prompted && isCold(turn)).length;

  const operations = admitOperations(state, host, promisedFolders);
  const preparations = state.each(
    state.find('workspaces', { host, preparation: 'due', archived: false }),
    (workspace): Outcome[] => {
      if (writerIn(state, workspace) || promisedFolders.has(workspace.dir)) return [];
      promisedFolders.add(workspace.dir);
      return [{ type: 'PreparationStarted', data: { workspaceId: workspace.id } }];
    },
  );

  // Checks go before turns: a claim is judged on the files as its turn left them.
  const checks = state.each(
    state.find('verifiers', { host, due: true }),
    ({ id, baselineDue }): Outcome[] => {
      const workspace = state.must('workspaces', id);
      if (whatBlocksTurns(state, workspace) || promisedFolders.has(workspace.dir)) return [];
      promisedFolders.add(workspace.dir);
      return [
        { type: 'ChecksStarted', data: { workspaceId: id, checkRunId: newId(), baseline: baselineDue } },
      ];
    },
  );

  const turns = state.each(nextTurns(state, host), (turn): Outcome[] => {
    const workspace = state.must('workspaces', turn.workspaceId);
    const session = state.must('sessions', turn.sessionId);
    const writes = isWriter(session);
    const gate = gateOf(session);
    const passage = probedAgents.has(gate.agent) ? 'none' : passageOf(state, gate, now);
    if (passage === 'none') return delay(turn, 'quota');
    if (whatBlocksTurns(state, workspace, writes) || (writes && promisedFolders.has(workspace.dir)))
      return delay(turn, 'workspace');
    if (places <= 0) return delay(turn, 'capacity');
    // One that waits only for a cold start keeps its folder and its place, so nothing overtakes it.
    if (writes) promisedFolders.add(workspace.dir);
    places--;
    if (isCold(turn) && coldStarts-- <= 0) return [];
    const started: Outcome = { type: 'TurnStarted', data: { ...turnIds(turn), settings: session.settings } };
    if (passage === 'all') return [started];
    probedAgents.add(gate.agent);
    return [{ type: 'QuotaProbeStarted', data: { ...gate, turnId: turn.id } }, started];
  });

  return [...operations, ...preparations, ...checks, ...turns].flat();
}
