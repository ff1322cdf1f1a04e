import type { Outcome, OutcomeData } from '#events';
import { accept, type Decision } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import type { CheckRunRow } from './projection.js';

export const checksCut = (
  { workspaceId, id }: Pick<CheckRunRow, 'workspaceId' | 'id'>,
  lastSeenAt?: string,
): Outcome => ({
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

/** The files as the baseline run left them, against which changed tests are counted. */
export const baselineTreeOf = (state: State, workspaceId: string): string | null =>
  state.must('verifiers', workspaceId).baseline?.treeAfter ?? null;
