import {
  forgeProgram,
  keepTail,
  Refused,
  type ForgeProgram,
  type PullRequestLink,
  type PullRequestView,
} from '#events';
import { findProgram } from '#platform';
import type { Branch } from '../../core/repositories/branch.js';
import { push, remoteOf } from '../git/remote.js';
import { capture } from '../../core/processes/capture.js';
import type { ProcessScope } from '../../core/processes/process-scope.js';
import type { Proposal } from './dialect.js';
import { sourceOf, targetOf } from './ends.js';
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

/** The remote's host tells which program. For any other, the one that is installed. */
export async function forgeOf(branch: Branch): Promise<ForgeProgram> {
  const remote = await remoteOf(branch);
  const url = await branch.git.run('config', '--get', `remote.${remote}.url`);
  const host = /^(?:\w+:\/\/)?(?:[^@/]+@)?([^/:]+)/.exec(url)?.[1] ?? '';
  const named = host.includes('gitlab') ? 'glab' : host.includes('github') ? 'gh' : undefined;
  if (named) return findProgram(named) ? named : refuseMissing(named);
  const installed = forgeProgram.options.find((program) => findProgram(program));
  if (!installed) throw new Refused('forge_missing');
  return installed;
}

function call(scope: ProcessScope, program: ForgeProgram, dir: string, args: string[], input?: string) {
  return capture(
    scope,
    { command: findProgram(program) ?? refuseMissing(program), args, env: UNATTENDED },
    dir,
    input,
  );
}

const failure = (program: ForgeProgram, { description, stderr }: { description: string; stderr: string }) =>
  new Refused(
    'forge_failed',
    `${program} ${description}: ${keepTail(DIALECTS[program].complaint(stderr), 2000)}`,
  );

async function ask(
  scope: ProcessScope,
  program: ForgeProgram,
  dir: string,
  args: string[],
): Promise<unknown> {
  const ended = await call(scope, program, dir, args);
  if (ended.code !== 0) throw failure(program, ended);
  return JSON.parse(ended.stdout);
}

/** Pushes the branch first. A pull request that it already has is adopted, so a second try after a crash makes none more. */
export async function openPullRequest(
  scope: ProcessScope,
  branch: Branch,
  text: Pick<Proposal, 'title' | 'body' | 'draft'>,
): Promise<PullRequestLink> {
  const { dir } = branch.workspace;
  const program = await forgeOf(branch);
  const dialect = DIALECTS[program];
  const { remote } = await push(branch);
  const [source, base] = await Promise.all([sourceOf(branch, remote), targetOf(branch)]);
  const { args, input } = dialect.create({ ...text, head: branch.name, source, base });
  const ended = await call(scope, program, dir, args, input);
  const printed =
    ended.code === 0
      ? ended.stdout
      : await dialect.existing(dialect.complaint(ended.stderr), (lookup) => ask(scope, program, dir, lookup));
  const [url, number] = dialect.address.exec(printed ?? '') ?? [];
  if (url === undefined) throw failure(program, ended);
  return { program, url, number: Number(number) };
}

export async function readPullRequest(
  scope: ProcessScope,
  dir: string,
  link: PullRequestLink,
): Promise<PullRequestView> {
  const dialect = DIALECTS[link.program];
  return { ...link, ...dialect.read(await ask(scope, link.program, dir, dialect.view(link))) };
}
