import { z } from 'zod';
import type { IssueSummary, MergeMethod } from '#events';
import type { Repository } from './address.js';
import type { ForgeApi } from './api.js';
import { ifRefused } from './failure.js';
import type { Author, Branches, Forge, Issue, Thread } from './forge.js';
import { projectAt, readSummaries } from './gitlab-summaries.js';

const DEVELOPER = 30;

const user = z.object({ id: z.number(), username: z.string() });
const side = {
  new_path: z.string().nullish(),
  new_line: z.number().nullish(),
  old_line: z.number().nullish(),
};
const note = z.object({
  id: z.number(),
  body: z.string(),
  author: user,
  system: z.boolean(),
  resolvable: z.boolean().optional(),
  resolved: z.boolean().nullish(),
  position: z.object(side).nullish(),
});
const discussion = z.object({ id: z.string(), notes: z.array(note) });
const issue = z.object({
  iid: z.int(),
  title: z.string(),
  description: z.string().nullable(),
  state: z.string(),
  author: user,
  web_url: z.string(),
});
const mergeRequest = z.object({
  web_url: z.string(),
  state: z.string(),
  source_branch: z.string(),
  target_branch: z.string(),
  source_project_id: z.number().nullable(),
});

const authorOf = ({ id, username }: z.output<typeof user>) => ({ name: username, id: String(id) });
const summaryOf = ({ iid: number, title, web_url: url }: z.output<typeof issue>) => ({ number, title, url });

export class GitLab implements Forge {
  private readonly project: string;

  constructor(
    private readonly api: ForgeApi,
    private readonly repository: Repository,
  ) {
    this.project = projectAt(repository.path);
  }

  summaries(numbers: number[]) {
    return readSummaries(this.api, this.repository, numbers);
  }

  /** Only what can be resolved is a review's. */
  async threads(number: number): Promise<Thread[]> {
    const { host, path } = this.repository;
    const discussions = await this.api.list(
      `${this.project}/merge_requests/${number}/discussions`,
      discussion,
    );
    return discussions.flatMap(({ id, notes: all }) => {
      const notes = all.filter(({ system, resolvable }) => resolvable && !system);
      const position = notes[0]?.position;
      const comments = notes.map((each) => ({
        id: String(each.id),
        author: authorOf(each.author),
        text: each.body,
        url: `https://${host}/${path}/-/merge_requests/${number}#note_${each.id}`,
      }));
      const place = {
        path: position?.new_path ?? null,
        line: position?.new_line ?? position?.old_line ?? null,
      };
      return notes.length === 0
        ? []
        : { id, isResolved: notes.every(({ resolved }) => resolved), ...place, comments };
    });
  }

  canWrite({ id }: Author): Promise<boolean> {
    return this.api
      .get(`${this.project}/members/all/${id}`, z.object({ access_level: z.number() }))
      .then(({ access_level: level }) => level >= DEVELOPER, ifRefused(false));
  }

  reply(number: number, threadId: string, body: string) {
    return this.api.send('POST', `${this.project}/merge_requests/${number}/discussions/${threadId}/notes`, {
      body,
    });
  }

  merge(number: number, sha: string, method: MergeMethod) {
    return this.api.send('PUT', `${this.project}/merge_requests/${number}/merge`, {
      sha,
      squash: method === 'squash',
    });
  }

  async branchesOf(number: number): Promise<Branches> {
    const found = await this.api.get(`${this.project}/merge_requests/${number}`, mergeRequest);
    const {
      web_url: url,
      state,
      source_branch: head,
      target_branch: base,
      source_project_id: source,
    } = found;
    const holder =
      source && (await this.api.get(`projects/${source}`, z.object({ path_with_namespace: z.string() })));
    return {
      url,
      isOpen: state === 'opened',
      head,
      base,
      headRepository: holder ? holder.path_with_namespace : null,
    };
  }

  async issuesWith(labels: string, max: number): Promise<IssueSummary[]> {
    const query = new URLSearchParams({ labels, state: 'opened', order_by: 'created_at', sort: 'asc' });
    const all = await this.api.list(
      `${this.project}/issues?${query.toString()}`,
      issue,
      ({ length }) => length > max,
    );
    return all.map(summaryOf);
  }

  async issue(number: number): Promise<Issue> {
    const path = `${this.project}/issues/${number}`;
    const found = await this.api.get(path, issue);
    // An internal note is not for a pull request that others can read.
    const notes = await this.api.list(
      `${path}/notes?sort=asc`,
      note.extend({ internal: z.boolean().optional() }),
    );
    const comments = [
      { ...found, body: found.description ?? '' },
      ...notes.filter(({ system, internal }) => !system && !internal),
    ];
    return {
      ...summaryOf(found),
      isOpen: found.state === 'opened',
      comments: comments.map(({ author, body }) => ({ author: authorOf(author), text: body })),
    };
  }
}
