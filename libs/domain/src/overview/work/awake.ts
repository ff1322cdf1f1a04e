import { loopViewOf } from '../../automation/loops/views.js';
import { gateOf, turnsAllowedBy } from '../../core/quotas/gate.js';
import { workUnderWay } from '../../core/work/projection.js';
import type { State } from '../../engine/state.js';

function loopGoesOn(state: State, id: string, host: string, now: string): boolean {
  const workspace = state.must('workspaces', id);
  if (workspace.host !== host || workspace.fault) return false;
  const loop = loopViewOf(state, id, now);
  return loop.state === 'active' || loop.reason === 'quota' || loop.reason === 'retry';
}

/** Whether work runs on this host, or waits only for a time to come. A service has no end, so it does not count. */
export function mustStayAwake(state: State, host: string, now: string): boolean {
  if (workUnderWay(state, host).some(({ kind }) => kind !== 'service')) return true;
  const queued = state.find('sessions', { host, status: 'queued' });
  if (queued.some((session) => turnsAllowedBy(state, gateOf(session), now) !== 'all')) return true;
  const loops = state.find('loops', { enabled: true }).filter(({ summary, block }) => !summary && !block);
  return state.each(loops, ({ id }) => loopGoesOn(state, id, host, now)).includes(true);
}
