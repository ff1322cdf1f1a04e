import {
  Refused,
  type ForgeProgram,
  type MergeMethod,
  type PullRequestLink,
  type PullRequestView,
} from '#events';
import type { Branch } from '../../core/repositories/branch.js';
import type { Proposal } from '../forges/dialect.js';
import { programFor, type Program } from '../forges/program.js';
import { remoteOf } from '../git/remote.js';
import { sourceOf, targetOf } from './ends.js';
import { readAddress } from '../forges/address.js';
import { connect } from '../forges/connect.js';

export async function forgeOf(branch: Branch): Promise<ForgeProgram> {
  return programFor(await branch.git.run('config', '--get', `remote.${await remoteOf(branch)}.url`));
}

/** For a branch that is pushed. A pull request that it already has is adopted, so a second try after a crash makes none more. */
export async function openPullRequest(
  program: Program,
  branch: Branch,
  remote: string,
  text: Pick<Proposal, 'title' | 'body' | 'draft'>,
): Promise<PullRequestLink> {
  const { dir } = branch.workspace;
  const { dialect } = program;
  const [source, base] = await Promise.all([sourceOf(branch, remote), targetOf(branch)]);
  const { args, input } = dialect.create({ ...text, head: branch.name, source, base });
  const ended = await program.call(dir, args, { input });
  const printed =
    ended.code === 0
      ? ended.stdout
      : await dialect.existing(dialect.complaint(ended.stderr), (lookup) => program.ask(dir, lookup));
  const [url, number] = dialect.address.exec(printed ?? '') ?? [];
  if (url === undefined) throw program.failure(ended);
  return { program: program.name, url, number: Number(number) };
}

export async function readPullRequest(
  program: Program,
  dir: string,
  link: PullRequestLink,
): Promise<PullRequestView> {
  const { dialect } = program;
  return { ...link, ...dialect.read(await program.ask(dir, dialect.view(link))) };
}

export async function mergeOnForge(
  programOf: (name: ForgeProgram) => Program,
  link: PullRequestLink | null,
  { head, method }: { head: string; method: MergeMethod },
): Promise<void> {
  if (!link) throw new Refused('pull_request_not_found');
  await connect(programOf(link.program), readAddress(link.url)).merge(link.number, head, method);
}
