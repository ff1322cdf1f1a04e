import { statSync } from 'node:fs';
import { parse, resolve } from 'node:path';
import {
  describeIssues,
  LIMITS,
  newWorkspace,
  shorten,
  type IssueView,
  type LoopStart,
  type NewWorkspace,
} from '#events';
import { plainLine } from '../terminal/terminal.js';
import { WrongUse } from '../terminal/wrong-use.js';
import type { GivenCriterion } from './check-options.js';
import { readChecks } from './checks.js';
import type { RunOptions } from './options.js';
import { choosePermissionMode } from './permission-mode.js';
import { readSandbox } from './sandbox.js';
import { readTaskFile, type TaskFile } from './task-file.js';

const NAME_LENGTH = 60;

export interface Job {
  workspace: NewWorkspace;
  taskFile: TaskFile | undefined;
  /** Those that are tasks. A single one is in the goal. */
  issues: IssueView[];
  criteria: GivenCriterion[];
  loop: LoopStart & { fallback: string | undefined };
  /** Its folder is on another machine. */
  isRemote: boolean;
}

export const nameFrom = (subject: string): string => shorten(plainLine(subject).trim(), NAME_LENGTH);

function refuseConflicts({ check = [], criterion = [], allowAdditions, cleanCheck }: RunOptions): void {
  const needsCopy = check.some(({ holdout }) => holdout)
    ? '--holdout'
    : allowAdditions && '--allow-additions';
  if (needsCopy && !cleanCheck)
    throw new WrongUse(`${needsCopy} needs the clean copy, so leave out --no-clean-check.`);
  if (criterion.filter((each) => each.check).length > LIMITS.taskChecks)
    throw new WrongUse(`--criterion-check: a job has at most ${LIMITS.taskChecks}.`);
}

/** Checks all that can be checked while Reprise is down. */
export async function readJob(
  goal: string | undefined,
  options: RunOptions,
  isRemote: boolean,
): Promise<Job> {
  const subject =
    goal ?? (options.tasks && parse(options.tasks).name) ?? (options.label ?? options.issue)?.join(', ');
  if (subject === undefined)
    throw new WrongUse(
      'Give a goal, or a list of tasks with --tasks. --issue and --label take them from the tracker.',
    );
  const path = resolve(options.path);
  if (!isRemote && !statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new WrongUse(`--path: there is no folder ${path}.`);
  refuseConflicts(options);
  const taskFile = options.tasks === undefined ? undefined : readTaskFile(options.tasks);

  const { data: workspace, error } = newWorkspace.safeParse({
    name: options.name ?? nameFrom(subject),
    path,
    baseBranch: options.base,
    branch: options.branch,
    pullRequest: options.fromPr,
    setup: options.setup === false ? null : options.setup,
    copyFiles: options.copy,
    protectedPaths: options.protect,
    allowAdditions: options.allowAdditions,
    cleanCheck: options.cleanCheck,
    sandbox: readSandbox(options),
    checks: options.check && readChecks(options.check, isRemote),
  });
  if (error) throw new WrongUse(describeIssues(error.issues));

  const { agent, model, maxIterations, maxHours, maxCostUsd, maxTokens, draft, act } = options;
  const permissionMode = options.permissionMode ?? (await choosePermissionMode());
  return {
    workspace: { ...workspace, settings: { agent, model, permissionMode } },
    taskFile,
    issues: [],
    criteria: options.criterion ?? [],
    isRemote,
    loop: {
      goal,
      fallback: options.fallback,
      limits: { maxIterations, maxHours, maxCostUsd, maxTokens },
      finalReview: options.review || options.reviewer ? { agent: options.reviewer } : undefined,
      blockOnMissingProgram: true,
      parallel: options.parallel,
      land: options.land,
      pullRequest: (options.pr ?? draft ?? act) ? { draft, act } : undefined,
    },
  };
}

/** The protected paths may come from reprise.json, so this waits until that has been read. */
export function refuseIdleAdditions({ workspace: { allowAdditions, protectedPaths } }: Job): void {
  if (allowAdditions && !protectedPaths?.length)
    throw new WrongUse('--allow-additions is about protected paths, so name some with --protect.');
}

export const hasChecks = ({ workspace: { checks = [] }, criteria }: Job): boolean =>
  checks.length > 0 || criteria.some(({ check }) => check);
