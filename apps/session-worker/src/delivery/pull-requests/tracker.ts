import { Injectable } from '@nestjs/common';
import {
  LIMITS,
  Refused,
  shorten,
  untrusted,
  type ForgeProgram,
  type ForgeQuery,
  type ForgeView,
  type IssueQuery,
  type IssuesQuery,
  type IssueSummary,
  type IssueView,
  type StartingPoint,
  type StartingPointQuery,
} from '#events';
import { Installation, messageOf } from '#platform';
import type { ProcessScope } from '../../core/processes/process-scope.js';
import { Processes } from '../../core/processes/processes.js';
import { Git, isOutsideRepository } from '../../core/repositories/git.js';
import { resolveFolder } from '../../core/workspaces/resolve-folder.js';
import { readAddress } from '../forges/address.js';
import { connect } from '../forges/connect.js';
import { isRefusal } from '../forges/failure.js';
import type { Issue } from '../forges/forge.js';
import { Program, programFor } from '../forges/program.js';
import { remotesOf } from './remotes.js';
import { branchToStartOn, pullRequestToStartOn } from './starting-point.js';

/** Someone waits for the answer, and the gateway gives up a little later. */
const ANSWER_WITHIN_SECONDS = 20;

function promptOf({ url, title, comments }: Issue): string {
  const said = comments.map(
    ({ author, text }, at) => `${author.name} ${at === 0 ? 'wrote' : 'commented'}:\n${text}`,
  );
  const text = [`Title: ${title}`, ...said].join('\n\n');
  return `Resolve the issue ${url}\n\n${untrusted('This is the issue, with its comments.', text, LIMITS.issue)}`;
}

async function programIn(git: Git): Promise<ForgeProgram> {
  await git.run('rev-parse', '--git-dir').catch((error: unknown) => {
    throw isOutsideRepository(error) ? new Refused('not_a_repository') : error;
  });
  const remotes = await remotesOf(git);
  const url = remotes.get('upstream') ?? remotes.get('origin') ?? [...remotes.values()][0];
  if (url === undefined) throw new Refused('remote_missing');
  return programFor(url);
}

/** The program chooses among several remotes, as it does for a pull request. */
async function locate(program: Program, { dir }: Git): Promise<string> {
  const { args, read } = program.dialect.locate;
  return read(await program.ask(dir, args));
}

/** An address must be on the folder's own forge, since a token in the environment would go to any host. */
async function find(program: Program, git: Git, field: 'issue' | 'pullRequest', reference: string) {
  const own = readAddress(await locate(program, git));
  if (!reference.includes('/'))
    return { forge: connect(program, own), number: Number(reference.replace(/\D/, '')) };
  const { item, ...repository } = URL.canParse(reference)
    ? readAddress(reference)
    : { ...own, item: undefined };
  const invalid = (why: string) =>
    new Refused('invalid_request', `${field}: ${shorten(reference, 300)} ${why}.`);
  if (item?.isIssue !== (field === 'issue'))
    throw invalid(`is not the address of ${field === 'issue' ? 'an issue' : 'a pull request'}`);
  if (repository.host !== own.host) throw invalid(`is not on ${own.host}, where this repository is`);
  return { forge: connect(program, repository), number: item.number };
}

const naming = (field: string, reference: string) => (error: unknown) => {
  throw isRefusal(error)
    ? new Refused('invalid_request', `${field}: ${reference} could not be read. ${error.message}`)
    : error;
};

/** What a folder's forge has to begin work from. */
@Injectable()
export class Tracker {
  constructor(
    private readonly installation: Installation,
    private readonly processes: Processes,
  ) {}

  forge({ path }: ForgeQuery): Promise<ForgeView> {
    return this.withForge(path, async (program, git) => ({
      program: program.name,
      url: await locate(program, git),
    }));
  }

  issues({ path, label }: IssuesQuery): Promise<IssueSummary[]> {
    return this.withForge(path, async (program, git) => {
      const issues = await connect(program, readAddress(await locate(program, git))).issuesWith(
        label,
        LIMITS.issues,
      );
      if (issues.length > LIMITS.issues)
        throw new Refused(
          'invalid_request',
          `label: more than ${LIMITS.issues} open issues have it. Name more labels, to narrow them down.`,
        );
      return issues;
    });
  }

  issue({ path, issue: reference }: IssueQuery): Promise<IssueView> {
    return this.withForge(path, async (program, git) => {
      const { forge, number } = await find(program, git, 'issue', reference);
      const issue = await forge.issue(number).catch(naming('issue', reference));
      const { comments: _, ...facts } = issue;
      return { ...facts, prompt: promptOf(issue) };
    });
  }

  startingPoint({ path, baseBranch, branch, pullRequest }: StartingPointQuery): Promise<StartingPoint> {
    const found =
      pullRequest === undefined
        ? this.inFolder(path, (git) => branchToStartOn(git, branch ?? '', baseBranch))
        : this.withForge(path, async (program, git) => {
            const { forge, number } = await find(program, git, 'pullRequest', pullRequest);
            const branches = await forge.branchesOf(number).catch(naming('pullRequest', pullRequest));
            return pullRequestToStartOn(git, branches, { program: program.name, number, url: branches.url });
          });
    return found.catch((error: unknown) => ({ problem: messageOf(error) }));
  }

  private withForge<Result>(
    path: string,
    work: (program: Program, git: Git) => Promise<Result>,
  ): Promise<Result> {
    const seconds = Math.min(this.installation.config.forgeTimeoutSeconds, ANSWER_WITHIN_SECONDS - 2);
    return this.inFolder(path, async (git, scope) =>
      work(new Program(scope, await programIn(git), seconds), git),
    );
  }

  private async inFolder<Result>(
    path: string,
    work: (git: Git, scope: ProcessScope) => Promise<Result>,
  ): Promise<Result> {
    const folder = await resolveFolder(path).catch((error: unknown) => {
      throw new Refused('invalid_request', `path: ${messageOf(error)}`);
    });
    return this.processes.within(null, ANSWER_WITHIN_SECONDS * 1000, (scope) =>
      work(new Git(scope, folder), scope),
    );
  }
}
