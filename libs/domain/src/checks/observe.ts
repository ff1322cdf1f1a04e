import type { Outcome, OutcomeData } from '#events';
import { accept, type Decision } from '../state/decision.js';
import type { State } from '../state/state.js';
import type { CheckRunRow } from './projection.js';

export function runningChecks(state: State, host: string): CheckRunRow[] {
  return state
    .find('checkRuns', { status: 'running' })
    .filter(({ workspaceId }) => state.must('verifiers', workspaceId).host === host);
}

export const checksCut = ({ workspaceId, id }: CheckRunRow, lastSeenAt?: string): Outcome => ({
  type: 'ChecksCut',
  data: { workspaceId, checkRunId: id, lastSeenAt },
});

/** If the owner changed the checks meanwhile, the run does not speak for them. */
export function finishChecks(
  state: State,
  finished: OutcomeData<'ChecksFinished'>,
  checkpoint: Outcome,
): Decision {
  const run = state.must('checkRuns', finished.checkRunId);
  const commandsOf = (checks: { command: string }[]) => JSON.stringify(checks.map(({ command }) => command));
  const isCurrent =
    commandsOf(run.results) === commandsOf(state.must('workspaces', run.workspaceId).recipe.checks);
  return accept([checkpoint, isCurrent ? { type: 'ChecksFinished', data: finished } : checksCut(run)]);
}
