import { z } from 'zod';
import { Refused, type IssueSummary, type MergeMethod } from '#events';
import type { ForgeApi } from './api.js';
import { ifRefused } from './failure.js';
import type { Author, Branches, Forge, Issue } from './forge.js';
import { readSummaries } from './github-summaries.js';
import { commentOf, readThreads, replyIn, written } from './github-threads.js';

/** To this API, a pull request is an issue too. */
const issue = written.extend({
  number: z.int(),
  title: z.string(),
  state: z.string(),
  pull_request: z.unknown().optional(),
});

const end = z.object({ ref: z.string(), repo: z.object({ full_name: z.string() }).nullable() });
const pullRequest = z.object({ html_url: z.string(), state: z.string(), head: end, base: end });

const isIssue = (each: z.output<typeof issue>) => each.pull_request === undefined;
const summaryOf = ({ number, title, html_url: url }: z.output<typeof issue>) => ({ number, title, url });

export class GitHub implements Forge {
  constructor(
    private readonly api: ForgeApi,
    private readonly path: string,
  ) {}

  summaries(numbers: number[]) {
    return readSummaries(this.api, this.path, numbers);
  }

  threads(number: number) {
    return readThreads(this.api, this.path, number);
  }

  /** The role `maintain` is given as `write`, and `triage` as `read`. */
  canWrite({ id }: Author): Promise<boolean> {
    return this.api
      .get(
        `repos/${this.path}/collaborators/${encodeURIComponent(id)}/permission`,
        z.object({ permission: z.string() }),
      )
      .then(({ permission }) => permission === 'admin' || permission === 'write', ifRefused(false));
  }

  reply(number: number, threadId: string, text: string) {
    return replyIn(this.api, this.path, number, threadId, text);
  }

  merge(number: number, sha: string, method: MergeMethod) {
    return this.api.send('PUT', `repos/${this.path}/pulls/${number}/merge`, { sha, merge_method: method });
  }

  async branchesOf(number: number): Promise<Branches> {
    const {
      html_url: url,
      state,
      head,
      base,
    } = await this.api.get(`repos/${this.path}/pulls/${number}`, pullRequest);
    return {
      url,
      isOpen: state === 'open',
      head: head.ref,
      base: base.ref,
      headRepository: head.repo?.full_name ?? null,
    };
  }

  async issuesWith(labels: string, max: number): Promise<IssueSummary[]> {
    const query = new URLSearchParams({ labels, state: 'open', sort: 'created', direction: 'asc' });
    const all = await this.api.list(
      `repos/${this.path}/issues?${query.toString()}`,
      issue,
      (items) => items.filter(isIssue).length > max,
    );
    return all.filter(isIssue).map(summaryOf);
  }

  async issue(number: number): Promise<Issue> {
    const path = `repos/${this.path}/issues/${number}`;
    const found = await this.api.get(path, issue);
    if (!isIssue(found)) throw new Refused('invalid_request', `issue: #${number} is a pull request.`);
    const comments = [found, ...(await this.api.list(`${path}/comments`, written))].map(commentOf);
    return { ...summaryOf(found), isOpen: found.state === 'open', comments };
  }
}
