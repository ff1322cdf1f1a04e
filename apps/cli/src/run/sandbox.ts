import { resolve } from 'node:path';
import type { FolderView, SandboxRules, SandboxSetting } from '#events';
import { ExplainedError } from '#platform';
import { plainLine } from '../terminal/terminal.js';
import { WrongUse } from '../terminal/wrong-use.js';

export interface SandboxOptions {
  sandbox?: boolean;
  sandboxRead?: string[];
  sandboxWrite?: string[];
  sandboxEnv?: string[];
  allowDomain?: string[];
}

const RULES = ['readable', 'writable', 'env', 'allowedDomains'] as const;

/** The host knows its own home, and would take a relative path from the workspace's folder. */
const fromHere = (path: string) => (path.startsWith('~/') ? path : resolve(path));

/** What the flags ask for. Undefined if there is none. */
export function readSandbox(options: SandboxOptions): SandboxSetting | undefined {
  const rules: SandboxRules = {
    readable: options.sandboxRead?.map(fromHere),
    writable: options.sandboxWrite?.map(fromHere),
    env: options.sandboxEnv,
    allowedDomains: options.allowDomain,
  };
  if (!RULES.some((name) => rules[name])) return options.sandbox;
  if (options.sandbox === false)
    throw new WrongUse(
      '--sandbox-read, --sandbox-write, --sandbox-env and --allow-domain need the sandbox, so leave out --no-sandbox.',
    );
  return rules;
}

function combined(...settings: (SandboxSetting | undefined)[]): true | SandboxRules {
  const all = settings.filter((setting) => typeof setting === 'object');
  const rules: SandboxRules = {};
  for (const name of RULES)
    if (all.some((each) => each[name])) rules[name] = [...new Set(all.flatMap((each) => each[name] ?? []))];
  return Object.keys(rules).length === 0 || rules;
}

/** The flags add to config.json's rules. Without a flag, it is on only on a terminal, so that no script changes. */
export function chooseSandbox(
  asked: SandboxSetting | undefined,
  { problem, byDefault }: FolderView['sandbox'],
  isOnTerminal: boolean,
): SandboxSetting {
  if (asked === false) return false;
  if (!asked && !byDefault) return isOnTerminal && problem === null;
  if (problem === null) return combined(byDefault, asked);
  const origin = asked ? '' : ' config.json asks for it, and --no-sandbox overrides that.';
  throw new ExplainedError(`Nothing was run. ${problem}${origin}`);
}

export function describeSandbox(sandbox: SandboxSetting): string {
  if (!sandbox) return 'off';
  const { readable = [], writable = [], env = [], allowedDomains } = sandbox === true ? {} : sandbox;
  const line = (label: string, names: string[]) =>
    names.length > 0 ? [`${label}: ${names.join(', ')}`] : [];
  return [
    `on, and the network is ${allowedDomains ? 'closed' : 'open'}`,
    ...line('Allowed domains', allowedDomains ?? []),
    ...line('Also readable', readable),
    ...line('Also writable', writable),
    ...line('Variables', env),
  ]
    .map(plainLine)
    .join('\n');
}

/** For a job that is not sandboxed, unless --no-sandbox chose that. */
export const unsandboxedWarning = (problem: string | null): string =>
  `The agent is not sandboxed, so it can reach all that you can. ${problem ?? '--sandbox confines it, and --no-sandbox silences this.'}`;
