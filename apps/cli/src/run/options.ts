import { Option } from 'commander';
import { z } from 'zod';
import {
  agentSettings,
  DEFAULT_LOOP_LIMITS,
  fields,
  forgeReference,
  loopLimits,
  loopStart,
  permissionMode,
  recipe,
  sandboxRules,
  type LoopLimits,
  type PermissionMode,
} from '#events';
import { trustOption, type TrustOption } from '../repository/trust.js';
import { demoOption, type HomeOption } from '../terminal/home-option.js';
import { checkOptions, type CheckOptions } from './check-options.js';
import { parsedBy } from '../terminal/parsed-by.js';
import type { SandboxOptions } from './sandbox.js';

export interface RunOptions
  extends HomeOption, CheckOptions, SandboxOptions, TrustOption, Partial<LoopLimits> {
  path: string;
  name?: string;
  base?: string;
  tasks?: string;
  /** False for --no-setup. */
  setup?: string | false;
  copy?: string[];
  protect?: string[];
  allowAdditions?: boolean;
  cleanCheck: boolean;
  agent?: string;
  model?: string;
  fallback?: string;
  permissionMode?: PermissionMode;
  review?: boolean;
  reviewer?: string;
  parallel?: number;
  land?: boolean;
  issue?: string[];
  label?: string[];
  branch?: string;
  fromPr?: string;
  pr?: boolean;
  draft?: boolean;
  act?: boolean;
  dryRun?: boolean;
  detach?: boolean;
  json?: boolean;
}

const one = (flags: string, help: string, shape: z.ZodType) =>
  new Option(flags, help).argParser(parsedBy(shape));

const many = (flags: string, help: string, shape: z.ZodType<string>) =>
  new Option(flags, `${help}; repeatable`).argParser((argument, earlier?: string[]) => [
    ...new Set([...(earlier ?? []), parsedBy(shape)(argument)]),
  ]);

const limit = (flags: string, help: string, name: keyof LoopLimits) =>
  one(
    flags,
    `block after this many ${help} (default: ${DEFAULT_LOOP_LIMITS[name] ?? 'no limit'})`,
    z.preprocess(Number, loopLimits.shape[name]),
  );

export const jsonOption = (): Option =>
  new Option('--json', 'print the outcome as JSON, and the progress on standard error');

export const runOptions = (): Option[] => [
  one('--path <dir>', 'the repository or folder to work on', fields.path).default('.'),
  one('--base <branch>', 'what the job’s branch starts from (default: the one checked out)', fields.title),
  one('--tasks <file>', 'a Markdown checklist, a JSON list, or one task a line', fields.path),
  many('--issue <issue>', 'the number or address of an issue to resolve', forgeReference),
  many('--label <label>', 'resolve the open issues that have this label', fields.title),
  one('--branch <branch>', 'work on this existing branch, in place of a new one', fields.title).conflicts(
    'fromPr',
  ),
  one('--from-pr <pr>', 'work on the branch of this pull request', forgeReference).conflicts('base'),
  new Option('--dry-run', 'only show what was understood of --tasks'),
  one(
    '--parallel <n>',
    'work on up to this many tasks at once',
    z.preprocess(Number, loopStart.shape.parallel),
  ),
  new Option('--land', 'land the finished job on its base, and archive it'),
  new Option('--pr', 'push the finished job, and open a pull request').conflicts('land'),
  new Option('--draft', 'the same, as a draft').conflicts('land'),
  new Option('--act', 'the same, and then fix its failed checks, review comments and conflicts').conflicts(
    'land',
  ),
  trustOption(),
  ...checkOptions(),
  one(
    '--setup <command>',
    'a command to run first, such as "npm ci" (default on a terminal: suggested for the repository)',
    fields.command,
  ),
  new Option('--no-setup', 'run no setup'),
  many('--copy <file>', 'an ignored file that the worktree needs', recipe.shape.copyFiles.element),
  many('--protect <glob>', 'files that the agent must not change', recipe.shape.protectedPaths.element),
  new Option('--allow-additions', 'let the agent add files under the protected paths'),
  new Option('--no-clean-check', 'do not run the checks again on a clean copy at the end'),
  new Option('--sandbox', 'confine the agent, the setup and the checks (default on a terminal, if it can)'),
  new Option('--no-sandbox', 'do not confine them'),
  many('--sandbox-read <path>', 'a path that the sandbox may also read', fields.path),
  many('--sandbox-write <path>', 'a path that the sandbox may also write', fields.path),
  many('--sandbox-env <name>', "a variable of Reprise's to pass in", sandboxRules.shape.env.unwrap().element),
  many(
    '--allow-domain <host>',
    "close the sandbox's network, but for this",
    sandboxRules.shape.allowedDomains.unwrap().element,
  ),
  one('--agent <name>', 'one of `reprise agents`', agentSettings.shape.agent),
  one('--model <id>', "one of the agent's models", agentSettings.shape.model),
  one('--fallback <name>', 'the agent that takes over during a usage limit', agentSettings.shape.agent),
  new Option('--review', 'complete only once a final review approves the work'),
  one('--reviewer <name>', 'the agent of that review (default: the job’s)', agentSettings.shape.agent),
  new Option('--permission-mode <mode>', 'only auto runs unattended').choices(permissionMode.options),
  one('--name <name>', 'of the workspace and its branch (default: from the goal)', fields.title),
  limit('--max-iterations <n>', 'iterations', 'maxIterations'),
  limit('--max-hours <n>', 'hours of agent time', 'maxHours'),
  limit('--max-cost-usd <n>', 'dollars, as the agent reports them', 'maxCostUsd'),
  limit('--max-tokens <n>', 'tokens', 'maxTokens'),
  new Option('--detach', 'return once the job has started'),
  jsonOption(),
  demoOption(),
];
