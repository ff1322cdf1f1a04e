import { busySessionsIn } from '../../core/turns/stop.js';
import type { State } from '../../engine/state.js';
import { liveOperations } from '../git/projection.js';
import { isInQueue } from '../landing/projection.js';

/** What archiving would stop or hide, as a sentence. `inFolder` is what the host saw of the files and the branch. */
export function otherWorkIn(state: State, workspaceId: string, inFolder: string | null): string | undefined {
  const { done, total } = state.must('taskLists', workspaceId);
  const has = (table: 'schedules' | 'comments') => state.find(table, { workspaceId }).length > 0;
  const isWorking =
    state.get('loops', workspaceId)?.enabled ||
    busySessionsIn(state, workspaceId).length > 0 ||
    state.find('returns', { toWorkspaceId: workspaceId, state: 'pending' }).length > 0 ||
    isInQueue(state.get('landings', workspaceId)) ||
    liveOperations(state, workspaceId).some(({ action }) => action.kind !== 'forgeMerge');
  const hasUnfinishedChat =
    state.find('sessions', { workspaceId, status: 'interrupted' }).some(({ kind }) => kind === 'chat') ||
    state.find('plans', { workspaceId }).some(({ status }) => status === 'awaiting' || status === 'running');
  return [
    inFolder,
    isWorking && 'Work is still under way in it.',
    done < total && 'It has open tasks.',
    hasUnfinishedChat && 'It has an interrupted session or an unfinished plan.',
    has('schedules') && 'It has a schedule.',
    has('comments') && 'It has comments that were not sent.',
  ].find((sentence) => typeof sentence === 'string');
}
