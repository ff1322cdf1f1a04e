import { statSync } from 'node:fs';
import { parse, resolve } from 'node:path';
import { describeIssues, LIMITS, newWorkspace, shorten, type LoopStart, type NewWorkspace } from '#events';
import { plainLine } from '../terminal/terminal.js';
import { WrongUse } from '../terminal/wrong-use.js';
import type { RunOptions } from './options.js';
import { choosePermissionMode } from './permission-mode.js';
import { readTaskFile, type TaskFile } from './task-file.js';

const NAME_LENGTH = 60;

export interface Job {
  workspace: NewWorkspace;
  taskFile: TaskFile | undefined;
  loop: LoopStart & { fallback: string | undefined };
  /** Its folder is on another machine. */
  isRemote: boolean;
}

/** Checks all that can be checked while Reprise is down. */
export async function readJob(
  goal: string | undefined,
  options: RunOptions,
  isRemote: boolean,
): Promise<Job> {
  const subject = goal ?? (options.tasks && parse(options.tasks).name);
  if (subject === undefined) throw new WrongUse('Give a goal, or a list of tasks with --tasks.');
  const path = resolve(options.path);
  if (!isRemote && !statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new WrongUse(`--path: there is no folder ${path}.`);
  const taskFile = options.tasks === undefined ? undefined : readTaskFile(options.tasks);

  const { data: workspace, error } = newWorkspace.safeParse({
    name: options.name ?? shorten(plainLine(subject).trim(), NAME_LENGTH),
    path,
    setup: options.setup,
    copyFiles: options.copy,
    protectedPaths: options.protect,
    checks: options.check?.map((command) => ({ name: shorten(command, LIMITS.title), command })),
  });
  if (error) throw new WrongUse(describeIssues(error.issues));

  const { agent, model, maxIterations, maxHours, maxCostUsd, maxTokens } = options;
  const permissionMode = options.permissionMode ?? (await choosePermissionMode());
  return {
    workspace: { ...workspace, settings: { agent, model, permissionMode } },
    taskFile,
    isRemote,
    loop: { goal, fallback: options.fallback, limits: { maxIterations, maxHours, maxCostUsd, maxTokens } },
  };
}
