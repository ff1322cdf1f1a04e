import type { Outcome, WaitReason } from '#events';
import { acceptSteps, type Decision } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { gateOf, turnsAllowedBy } from '../quotas/gate.js';
import { isWriter } from '../sessions/projection.js';
import { isReservedBy, type Admission, type WorkKind } from '../work/kind.js';
import { workUnderWay } from '../work/projection.js';
import { isolated } from '../workspaces/faults.js';
import { whatBlocksTurns } from '../workspaces/folder.js';
import { activeTurns, CUT_BY_RESTART, turnEnded } from './observe.js';
import { turnIds, type TurnRow } from './projection.js';

/** A turn that somebody is waiting for goes before older ones. */
function nextTurns(state: State, host: string): TurnRow[] {
  const heads = state.find('sessions', { host, status: 'queued' }).flatMap(({ queue }) => queue.slice(0, 1));
  return state
    .each(heads, ({ turnId }) => state.get('turns', turnId) ?? [])
    .flat()
    .filter(({ editing }) => !editing)
    .sort((a, b) => Number(b.attended) - Number(a.attended) || a.position - b.position);
}

const delay = (turn: TurnRow, reason: WaitReason): Outcome[] =>
  turn.delayedBy === reason ? [] : [{ type: 'TurnDelayed', data: { ...turnIds(turn), reason } }];

/** An offline host cannot say why its turns wait, so another says it. Nothing is ended. */
export function delayOfflineTurns(state: State, offlineHosts: string[]): Decision {
  const waiting = offlineHosts.flatMap((host) => [
    ...nextTurns(state, host),
    ...activeTurns(state, host).filter(({ prompted }) => !prompted),
  ]);
  return acceptSteps(
    waiting.map((turn) =>
      isolated({ workspaceId: turn.workspaceId, during: 'admission' }, () => delay(turn, 'host_offline')),
    ),
  );
}

function runningTurns(state: State, host: string): TurnRow[] {
  const ids = new Set(workUnderWay(state, host).map(({ id }) => id));
  return activeTurns(state, host).filter(({ id }) => ids.has(id));
}

function admit(state: State, turnId: string, admission: Admission): Outcome[] {
  const turn = state.must('turns', turnId);
  const workspace = state.must('workspaces', turn.workspaceId);
  // First, since whatever threw may throw again, and the turn must still say why it waits.
  if (workspace.fault) return delay(turn, 'workspace');
  const session = state.must('sessions', turn.sessionId);
  const writes = isWriter(session);
  const gate = gateOf(session);
  const allowed = turnsAllowedBy(state, gate, admission.now);
  if (allowed === 'none') return delay(turn, 'quota');
  if (whatBlocksTurns(state, workspace, writes) || (writes && isReservedBy(admission, workspace.dir)))
    return delay(turn, 'workspace');

  const running = runningTurns(state, admission.host);
  const reserved = admission.reservations.filter(({ isTurn }) => isTurn);
  if (running.length + reserved.length >= admission.maxRunningTurns) return delay(turn, 'capacity');
  const isCold = ({ sessionId }: TurnRow) => !admission.warmSessionIds.has(sessionId);
  const coldStarts = running.filter((other) => !other.prompted && isCold(other)).length;
  if (isCold(turn) && coldStarts >= admission.coldStartConcurrency) {
    admission.reservations.push({ dirs: writes ? [workspace.dir] : [], isTurn: true });
    return [];
  }
  const started: Outcome = { type: 'TurnStarted', data: { ...turnIds(turn), settings: session.settings } };
  return allowed === 'all' ? [started] : [{ type: 'QuotaProbeStarted', data: { ...gate, turnId } }, started];
}

export const turnWork: WorkKind = {
  due: nextTurns,
  admit,
  isCalledOff: (state, { id }) => state.must('turns', id).ending !== null,
  cut: (state, { id }, { lastSeenAt, detail }) =>
    turnEnded(state.must('turns', id), { ...CUT_BY_RESTART, detail }, lastSeenAt),
};
