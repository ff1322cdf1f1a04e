import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { findProgram } from '#platform';
import { commit, git } from '../git.js';
import { github } from './github.js';
import { gitlab } from './gitlab.js';

export const FACES = [github, gitlab];

/** Neither program may reach anything but the imitation. */
export const FORGE_ENV = { GH_TELEMETRY: 'false', DO_NOT_TRACK: '1', GLAB_SEND_TELEMETRY: 'false' };

/** What the accounts may do. Any other is a stranger. */
const ACCESS = { owner: 'admin', maintainer: 'write', reader: 'read' };

/** Found now, since services in this process replace its PATH. */
const PROGRAMS = { gh: findProgram('gh'), glab: findProgram('glab') };

let lastId = 1000;

class PullRequest {
  state = 'open';
  review = null;
  /** Each has the `head` that it ran on. */
  runs = [];
  threads = [];
  updates = 0;
  /** Set while the forge has yet to notice a push. */
  shownHead = undefined;

  constructor(project, fields) {
    Object.assign(this, { project }, fields);
  }

  get head() {
    return this.shownHead ?? git(this.project.bare, 'rev-parse', `refs/heads/${this.branch}`);
  }

  get conflicts() {
    const args = ['merge-tree', '--write-tree', this.base, this.head];
    try {
      execFileSync('git', args, { cwd: this.project.bare, stdio: 'ignore' });
      return false;
    } catch {
      return true;
    }
  }

  /** `result` is `passed`, `failed`, `cancelled` or `pending`. Another run of a name is a rerun. */
  ran(name, result, { log = '', head = this.head } = {}) {
    this.runs.push({ id: ++lastId, name, result, log, head });
  }

  /** Without a thread, it begins one. Returns the thread. */
  comment(author, text, thread = { id: ++lastId, path: 'add.js', line: 1, resolved: false, comments: [] }) {
    if (!this.threads.includes(thread)) this.threads.push(thread);
    thread.comments.push({ id: thread.comments.length === 0 ? thread.id : ++lastId, author, text });
    this.updates++;
    return thread;
  }

  merge() {
    this.shownHead = this.head;
    this.project.push(this.base, (clone) => git(clone, 'merge', '--no-edit', this.head));
    for (const kind of ['pull', 'merge-requests'])
      git(this.project.bare, 'update-ref', `refs/${kind}/${this.number}/head`, this.head);
    this.state = 'merged';
  }
}

/** A repository on the forge, with its bare copy and the owner's checkout. */
class Project {
  id = ++lastId;
  issues = [];
  pullRequests = [];
  /** Of all that was asked about it, `METHOD path`. */
  calls = [];
  /** Given a call and its body, it may answer or hold it in the forge's place, and returns true then. */
  intercept = undefined;

  constructor(forge, checkout) {
    this.sandbox = forge.sandbox;
    this.checkout = checkout;
    this.path = `acme/app${this.id}`;
    this.url = `https://${forge.face.host}/${this.path}`;
    this.bare = join(forge.root, `${this.path}.git`);
    git(checkout, 'clone', '--bare', checkout, this.bare);
    git(this.bare, 'config', 'core.logAllRefUpdates', 'always');
    git(checkout, 'remote', 'add', 'origin', `git@${forge.face.host}:${this.path}.git`);
    // In place of ssh, the remote's command runs here.
    const settings = {
      'core.sshCommand': `cd '${forge.root}' && sh -c 'eval "$2"' ssh`,
      'ssh.variant': 'simple',
      'user.name': 'Test',
      'user.email': 'test@example.com',
    };
    for (const [key, value] of Object.entries(settings)) git(checkout, 'config', key, value);
    git(checkout, 'fetch', 'origin');
    git(checkout, 'branch', '--set-upstream-to=origin/main');
  }

  issue(title, body, more = {}) {
    const issue = {
      number: ++lastId,
      title,
      body,
      author: 'stranger',
      labels: [],
      comments: [],
      isOpen: true,
      ...more,
    };
    this.issues.push(issue);
    return issue;
  }

  /** Undefined if the branch has one. */
  open(fields) {
    if (this.pullRequests.some(({ branch, state }) => branch === fields.branch && state === 'open'))
      return undefined;
    this.pullRequests.push(
      new PullRequest(this, { number: ++lastId, title: 'Work', base: 'main', isDraft: false, ...fields }),
    );
    return this.pullRequests.at(-1);
  }

  pullRequest(number) {
    return this.pullRequests.find((each) => each.number === Number(number));
  }

  /** Someone else commits these files, or does this in a clone, and pushes. A new branch begins at main. */
  push(branch, change) {
    const clone = this.sandbox.folder();
    git(clone, 'clone', this.bare, '.');
    git(clone, 'checkout', ...(git(this.bare, 'branch', '--list', branch) ? [] : ['-b']), branch);
    if (typeof change === 'function') change(clone);
    else commit(clone, change);
    git(clone, 'push', '--force', 'origin', branch);
    return git(clone, 'rev-parse', 'HEAD');
  }

  /** Each commit that the branch has been pushed to, the latest first. */
  pushesTo(branch) {
    return git(this.bare, 'reflog', '--format=%H', `refs/heads/${branch}`).split('\n');
  }
}

/** An imitation of GitHub or GitLab, which the real `gh` or `glab` in a sandbox is signed in to. */
export class Forge {
  projects: Project[] = [];

  constructor(face) {
    this.face = face;
  }

  async start(sandbox) {
    const { face } = this;
    const program = PROGRAMS[face.program];
    if (!program) throw new Error(`These tests need ${face.program} on the PATH.`);
    symlinkSync(program, join(sandbox.root, 'bin', face.program));
    this.sandbox = sandbox;
    this.root = join(sandbox.root, face.host);
    mkdirSync(this.root);
    this.server = createServer((request, response) => void this.#serve(request, response));
    await once(this.server.listen(face.listensOn(this.root)), 'listening');
    for (const [file, text] of Object.entries(face.login(this.server.address()))) {
      mkdirSync(dirname(join(sandbox.env.HOME, file)), { recursive: true });
      writeFileSync(join(sandbox.env.HOME, file), text, { mode: 0o600 });
    }
  }

  stop() {
    this.server?.close();
    this.server?.closeAllConnections();
  }

  project(checkout) {
    this.projects.push(new Project(this, checkout));
    return this.projects.at(-1);
  }

  async #serve(request, response) {
    const url = new URL(request.url, `https://${this.face.host}`);
    const body = request.method === 'GET' ? {} : await json(request);
    const reply = (status, answer, headers = {}) => {
      const isText = typeof answer === 'string';
      response.writeHead(status, { 'content-type': isText ? 'text/plain' : 'application/json', ...headers });
      response.end(isText ? answer : JSON.stringify(answer));
      return true;
    };
    const call = `${request.method} ${url.pathname}`;
    const named = url.pathname + JSON.stringify(body.variables ?? '');
    const project = this.projects.find(({ id }) => new RegExp(`(app|projects/|R_)${id}\\b`).test(named));
    project?.calls.push(call);
    const answer = async (headers) => {
      const [status, said, own] = await this.face.answer({ call, url, body, project, access: ACCESS });
      return reply(status, said, { ...own, ...headers });
    };
    if (!(await project?.intercept?.({ call, body, reply, answer }))) await answer();
  }
}
