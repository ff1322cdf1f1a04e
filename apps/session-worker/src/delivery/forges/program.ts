import { forgeProgram, keepTail, Refused, type ForgeProgram } from '#events';
import { findProgram } from '#platform';
import { capture, type Kept } from '../../core/processes/capture.js';
import type { ProcessScope } from '../../core/processes/process-scope.js';
import { untilAborted } from '../../engine/until-aborted.js';
import type { Dialect } from './dialect.js';
import { ForgeFailure } from './failure.js';
import { gh } from './gh.js';
import { glab } from './glab.js';

const DIALECTS = { gh, glab };
const UNATTENDED = {
  GH_PROMPT_DISABLED: '1',
  GH_NO_UPDATE_NOTIFIER: '1',
  GLAB_CHECK_UPDATE: 'false',
  NO_COLOR: '1',
  // Either of these overrules NO_COLOR, and would colour the JSON.
  CLICOLOR_FORCE: '0',
  GH_FORCE_TTY: '',
};

function refuseMissing(program: ForgeProgram): never {
  throw new Refused(
    'forge_missing',
    `Install ${DIALECTS[program].name} on the workspace’s host, and run \`${program} auth login\`.`,
  );
}

/** The host in a remote's address tells which program. For any other, the one that is installed. */
export function programFor(remoteUrl: string): ForgeProgram {
  const host = /^(?:\w+:\/\/)?(?:[^@/]+@)?([^/:]+)/.exec(remoteUrl)?.[1] ?? '';
  const named = host.includes('gitlab') ? 'glab' : host.includes('github') ? 'gh' : undefined;
  if (named) return findProgram(named) ? named : refuseMissing(named);
  const installed = forgeProgram.options.find((program) => findProgram(program));
  if (!installed) throw new Refused('forge_missing');
  return installed;
}

interface Call {
  input?: string;
  env?: Record<string, string>;
  kept?: Kept;
  /** How many times the usual time it may take. */
  patience?: number;
}

/** The owner's own `gh` or `glab`, with their login. */
export class Program {
  readonly dialect: Dialect;

  constructor(
    private readonly scope: ProcessScope,
    readonly name: ForgeProgram,
    private readonly timeoutSeconds: number,
  ) {
    this.dialect = DIALECTS[name];
  }

  /** One that does not end in time is left to its scope to end. */
  async call(dir: string, args: string[], { input, env, kept, patience = 1 }: Call = {}) {
    const seconds = this.timeoutSeconds * patience;
    const command = findProgram(this.name) ?? refuseMissing(this.name);
    const signal = AbortSignal.timeout(seconds * 1000);
    const running = capture(
      this.scope,
      { command, args, env: { ...UNATTENDED, ...env } },
      dir,
      input,
      'utf8',
      kept,
    );
    return untilAborted(running, signal).catch((error: unknown) => {
      if (!signal.aborted) throw error;
      const advice = `Check the network and the forge’s status, or raise forgeTimeoutSeconds.`;
      throw new ForgeFailure('unreachable', `${this.name} got no answer in ${seconds} s. ${advice}`);
    });
  }

  failure({ description, stderr }: { description: string; stderr: string }): ForgeFailure {
    const complaint = keepTail(this.dialect.complaint(stderr), 2000);
    const reason = complaint.includes('auth login') ? 'signed_out' : 'unreachable';
    return new ForgeFailure(reason, `${this.name} ${description}: ${complaint}`);
  }

  /** For a command that prints JSON. */
  async ask(dir: string, args: string[]): Promise<unknown> {
    const ended = await this.call(dir, args);
    if (ended.code !== 0) throw this.failure(ended);
    return JSON.parse(ended.stdout);
  }
}
