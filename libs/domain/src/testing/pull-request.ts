import { actOnFeedback } from '../delivery/pull-requests/act.js';
import { notePullRequest } from '../delivery/pull-requests/observe.js';
import { followedViewOf } from '../delivery/pull-requests/views.js';
import { accept } from '../engine/decision.js';
import { Job } from './job.js';

const LINK = { program: 'gh', url: 'https://github.test/acme/app/pull/7', number: 7 };

/** A job that ends in a pull request, with a forge that shows `seen` and an agent that claims every task. */
export class PullRequestJob extends Job {
  seen = {
    url: LINK.url,
    state: 'open',
    title: 'Work',
    head: '',
    base: 'main',
    review: null,
    conflicts: false,
  };
  /** By name: the run that failed on the head. */
  failedRuns = {};
  comments = [];
  /** How the next git operations fail, by their codes. Undefined for one that works. */
  refusals = [];
  changesFiles = true;

  constructor({ act = true, ...start } = {}) {
    super(['unit']);
    this.add('Work');
    this.do('LoopRequested', { pullRequest: { act }, ...start });
  }

  /** Everything that is due, but for looks at the forge. */
  run() {
    for (let before; before !== this.events.length;) {
      before = this.events.length;
      while (this.finishOperation());
      const turn = this.nextTurn();
      if (!turn) continue;
      if (turn.purpose === 'work' && this.changesFiles) this.tree = `t${this.events.length}`;
      this.claim(turn.taskId);
      this.checkpoint();
      this.end(turn.sessionId);
    }
    return this.loop();
  }

  finishOperation() {
    const operation = this.all('operations').find(({ status }) => status === 'queued');
    if (!operation) return false;
    const of = { workspaceId: this.workspaceId, operationId: operation.id };
    const code = this.refusals.shift();
    const commit = `commit-${this.tree}`;
    const [type, data] = code
      ? ['OperationFailed', { code, detail: 'No.', files: [] }]
      : {
          update: ['BranchUpdated', { commits: 0, warning: null, remote: 'origin' }],
          push: ['BranchPushed', { remote: 'origin', commit }],
          pullRequest: ['PullRequestOpened', { ...LINK, commit }],
        }[operation.action.kind];
    if (data.commit && commit !== this.seen.head) [this.seen.head, this.failedRuns] = [commit, {}];
    this.given({ type: 'OperationStarted', data: of }, { type, data: { ...of, ...data } });
    return true;
  }

  comment(threadId, isTrusted = true) {
    const place = { link: null, path: 'a.ts', line: 1 };
    this.comments.push({
      threadId,
      commentId: `c${this.comments.length}`,
      ...place,
      author: 'a',
      isTrusted,
      isOwn: false,
      text: 'Why?',
    });
  }

  /** Returns the types of the events. */
  look(more = {}) {
    this.now += 30_000;
    const failed = Object.entries(this.failedRuns);
    const sighting = {
      checks: failed.map(([name]) => ({ name, status: 'failed', url: null })),
      failures: failed.map(([name, runId]) => ({ name, runId, link: null, log: 'Boom', isVerdict: true })),
      threads: { unresolvedIds: this.comments.map(({ threadId }) => threadId), comments: this.comments },
      at: new Date(this.now).toISOString(),
      baseCommit: null,
      inFolder: null,
      ...this.seen,
      ...more,
    };
    const { types } = this.observe((state) => accept(notePullRequest(state, this.workspaceId, sighting)));
    return [
      ...types,
      ...this.observe((state, context) => accept(actOnFeedback(state, this.workspaceId, context))).types,
    ];
  }

  /** Two looks, and the work that they start. */
  settle(more) {
    this.look(more);
    this.look(more);
    return this.run();
  }

  status() {
    return this.read((state) => followedViewOf(state, state.must('pullRequests', this.workspaceId)));
  }
}
