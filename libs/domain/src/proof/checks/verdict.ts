import { shorten, type CheckResult } from '#events';
import type { State } from '../../engine/state.js';
import type { CheckRunRow } from './projection.js';

export interface Fault {
  cause: 'check_failed' | 'protected_changed';
  failure: string;
}

const describeResult = ({ name, timedOut, exitCode }: CheckResult): string =>
  `“${name}” ${timedOut ? 'ran past its time-out' : exitCode === null ? 'was killed' : `failed with exit code ${exitCode}`}`;

export function protectedFault({ protectedChanges }: CheckRunRow): Fault | undefined {
  if (protectedChanges?.length === 0) return undefined;
  const failure = protectedChanges
    ? `Protected files were changed: ${shorten(protectedChanges.join(', '), 2000)}. Put them back as they were.`
    : 'The protected files could not be compared, because no checkpoint could be saved.';
  return { cause: 'protected_changed', failure };
}

/** A job often starts with failing tests, so until its last step only a check that once passed counts. */
export function checkFault(state: State, run: CheckRunRow, isLastStep: boolean): Fault | undefined {
  const { baseline, passed } = state.must('verifiers', run.workspaceId);
  const counts = ({ command }: CheckResult) => isLastStep || baseline === null || passed.includes(command);
  const failed = run.results.filter((result) => !result.passed && counts(result));
  return failed.length === 0
    ? undefined
    : { cause: 'check_failed', failure: `The check ${failed.map(describeResult).join(', and ')}.` };
}

/** What the failed checks of a run printed, for a prompt. */
export function failedOutputs(state: State, checkRunId: string | null): string[] {
  const results = checkRunId === null ? [] : state.must('checkRuns', checkRunId).results;
  return results
    .filter(({ passed }) => !passed)
    .map((result) => `${describeResult(result)}.\n$ ${result.command}\n${result.output}`);
}
