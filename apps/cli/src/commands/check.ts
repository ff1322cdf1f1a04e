import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import type { CheckRunView } from '#events';
import { ExplainedError } from '#platform';
import { describeCheck, describeCleanStep, tailOf } from '../run/check-news.js';
import { describeProof } from '../run/outcome.js';
import type { Api } from '../running/api.js';
import { plainLine, printJson } from '../terminal/terminal.js';
import { reachWorkspace, workspaceCommand, type WorkspaceOptions } from '../workspaces/workspace-command.js';

const POLL_EVERY_MS = 300;
const LOOK_AT_WORKSPACE_EVERY = 10;

/** A held-out check's output is left out, since this log may be kept where the agent can read it. */
const linesOf = ({ results, cleanResults }: CheckRunView): string[] =>
  [
    ...results.map((result) => ({ ...result, headline: describeCheck(result), kind: 'check' })),
    ...cleanResults.map((result) => ({ ...result, headline: describeCleanStep(result) })),
  ].flatMap(({ headline, passed, problem, output, kind }) => [
    headline,
    ...(passed || kind === 'heldOut' ? [] : [...(problem ? [problem] : []), ...tailOf(output)]).map(
      (line) => `  ${line}`,
    ),
  ]);

/** They would wait for ever. */
async function refuseUnusable(api: Api, id: string): Promise<void> {
  const { failure, fault, folderProblem } = await api.call('GET /workspaces/:id', { id });
  const problem = failure?.error ?? fault?.error ?? folderProblem?.detail;
  if (problem !== undefined) throw new ExplainedError(plainLine(`The checks cannot run. ${problem}`));
}

async function runChecks(api: Api, id: string, print: (line: string) => void): Promise<CheckRunView> {
  await refuseUnusable(api, id);
  let run = await api.call('POST /workspaces/:id/check-runs', { id });
  console.error('Running the checks. Ctrl-C leaves them running, and `reprise stop` ends them.');
  let printed = 0;
  for (let looks = 1; run.status !== 'finished' && run.status !== 'stopped'; looks++) {
    await sleep(POLL_EVERY_MS);
    run = await (run.status === 'cut'
      ? api.call('POST /workspaces/:id/check-runs', { id })
      : api.call('GET /workspaces/:id/check-runs/:checkRunId', { id, checkRunId: run.id }));
    const lines = linesOf(run);
    if (lines.length < printed) print('The checks were interrupted, and run again.');
    for (const line of lines.slice(lines.length < printed ? 0 : printed)) print(plainLine(line));
    printed = lines.length;
    if (run.status !== 'queued' || looks % LOOK_AT_WORKSPACE_EVERY !== 0) continue;
    await refuseUnusable(api, id);
    if (looks === LOOK_AT_WORKSPACE_EVERY)
      console.error('They wait for the folder, or for a place on its host.');
  }
  return run;
}

async function check(name: string | undefined, options: WorkspaceOptions): Promise<void> {
  const { api, workspace } = await reachWorkspace(name, options);
  const { id } = workspace;
  const run = await runChecks(api, id, options.json ? console.error : console.log);
  const after = await api.call('GET /workspaces/:id', { id });
  // An earlier run's proof must not pass for this one's.
  const proof = run.status === 'finished' ? after.proof : null;
  const passed = proof !== null && proof.passed && !proof.stale;
  if (options.json) printJson({ passed, run, proof });
  else if (proof) console.log(`\n${describeProof(after).map(plainLine).join('\n')}`);
  else console.log('The checks were stopped, and prove nothing.');
  if (!passed) process.exitCode = 1;
}

export function addCheck(program: Command): void {
  workspaceCommand(program, 'check')
    .description('run a workspace’s checks now, and exit with 0 if they pass')
    .option('--json', 'print the outcome as JSON, and the progress on standard error')
    .action(check);
}
