import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import type { LoopStart, NewWorkspace, OperationView, Proof, SessionView, WorkspaceView } from '#events';
import type { Journal } from '../support/demo-agent.js';
import { initRepository, withAuthor } from '../support/git.js';
import type { Reprise } from '../support/reprise.js';
import { sandboxWith } from '../support/sandboxed.js';
import { patiently, type Clients } from './clients.js';
import { identityOf, Records } from './records.js';
import type { World } from './world.js';

/** One workspace, in which every agent and every check signs a record outside it for as long as it writes. */
export class Job {
  readonly token = randomUUID();
  readonly reprise: Reprise;
  readonly clients: Clients;
  readonly records: Records;
  /** The folder that the owner names. */
  readonly source: string;
  /** Where its agents work. */
  dir = '';
  id = '';
  path = '';
  branch = '';
  /** What its check asks of the files, if it has one. */
  demand = '';
  /** Every proof that the API has shown, by its run. */
  readonly proofs = new Map<string, Proof>();
  /** True once two starts in a row were killed, which drops that turn's prompt by design. */
  wasRetyped = false;
  private isolation: NewWorkspace['isolation'] = 'none';

  constructor(
    readonly world: World,
    public host: string,
  ) {
    ({ reprise: this.reprise, clients: this.clients } = world);
    this.source = this.reprise.sandbox.folder();
    this.records = new Records(this.reprise.sandbox.folder());
  }

  get journal(): Journal {
    return this.reprise.journal.in(this.dir);
  }

  /** A step that goes on writing after its turn, and outside its process group, until it is killed. */
  get write() {
    const loop = `trap "" TERM HUP; while ${this.records.sign('writers', 'agent $0')}; do sleep 0.3; done`;
    const command = `setsid sh -c '${loop}' ${identityOf('$PPID')} > /dev/null 2>&1 & sleep 0.4`;
    return { do: 'run', command } as const;
  }

  get sandbox() {
    return sandboxWith({ writable: [this.records.dir] });
  }

  check(demand: string) {
    this.demand = demand;
    const sign = this.records.sign('writers', 'check $me');
    return {
      name: 'unit',
      command: `me=${identityOf('$$')}; for i in 1 2 3; do ${sign}; sleep 0.2; done; ${demand}`,
    };
  }

  /** A shell command that writes the job's token to a file, and then notes that it has. */
  creating(file: string): string {
    // A kill never leaves it half written.
    const write = `grep -qs ${this.token} ${file} || echo ${this.token} > ${file}`;
    return `{ ${write}; } && ${this.records.note('files', file)}`;
  }

  /** A shell command that commits everything, and then notes the commit. */
  committing(subject: string): string {
    return `git add -A && git commit -qm "${subject}" && ${this.records.note('commits', '$(git rev-parse HEAD)')}`;
  }

  /** Makes its folder a repository, so that it gets a worktree. */
  useGit(): void {
    withAuthor(initRepository(this.source, { 'README.md': '# Chaos\n' }));
    this.isolation = 'worktree';
  }

  async open(request: Partial<NewWorkspace> = {}): Promise<void> {
    const { source: path, isolation, host } = this;
    const body = { name: 'Chaos', path, isolation, host, settings: { permissionMode: 'auto' }, ...request };
    this.adopt(
      await patiently(async () => {
        const view = await this.clients.post('/workspaces', body);
        expect(view, JSON.stringify(view)).toHaveProperty('id');
        return view;
      }),
    );
  }

  adopt({ id, dir, branch, host }: WorkspaceView): void {
    Object.assign(this, { id, dir, host, branch, path: `/workspaces/${id}` });
  }

  async view(): Promise<WorkspaceView> {
    const view: WorkspaceView = await this.clients.get(this.path);
    // By design, the user decides whether an interrupted setup command may run again.
    if (view.status === 'failed' && JSON.stringify(view).includes('setup command was interrupted'))
      await this.clients.post(`${this.path}/retry`);
    if (view.proof) this.proofs.set(view.proof.checkRunId, view.proof);
    return view;
  }

  reaches(expected: object): Promise<WorkspaceView> {
    return patiently(async () => {
      const view = await this.view();
      expect(view, JSON.stringify(view)).toMatchObject(expected);
      return view;
    });
  }

  /** Waits for a session, as an owner would who types a word when Continue is no longer offered. */
  until(sessionId: string, isThere: (session: SessionView) => boolean): Promise<SessionView> {
    return patiently(async () => {
      const session: SessionView = await this.clients.get(`/sessions/${sessionId}`);
      if (session.cause === 'workspace') await this.view();
      if (session.status === 'interrupted' && !session.canContinue) await this.retype(session);
      expect(isThere(session), JSON.stringify(session)).toBe(true);
      return session;
    });
  }

  /** Starts its loop, and sees it through. */
  async complete(start: LoopStart = {}): Promise<void> {
    await this.clients.post(`${this.path}/auto-loop`, start);
    await this.completes();
  }

  /** Waits for its loop, and resumes it whenever the faults have used up its retries. */
  async completes(): Promise<void> {
    await patiently(async () => {
      const [loop] = await Promise.all([this.clients.get(`${this.path}/auto-loop`), this.view()]);
      if (loop.state === 'blocked') {
        console.error(`Resuming a loop: ${loop.detail}`);
        await this.clients.post(`${this.path}/auto-loop`);
      }
      expect(loop.state, JSON.stringify(loop)).toBe('completed');
    });
  }

  /** Asks for an operation, and again for as long as a fault cuts it. Nothing else may make it fail. */
  async operate(route: string, body?: object): Promise<void> {
    for (;;) {
      const { lastOperationId: before } = await this.view();
      const id = await patiently(async () => {
        const answer = await this.clients.post(this.path + route, body);
        const { lastOperationId } = await this.view();
        expect(lastOperationId, JSON.stringify(answer)).not.toBe(before);
        return lastOperationId;
      });
      const operation = await patiently(async () => {
        const seen: OperationView = await this.clients.get(`${this.path}/operations/${id}`);
        expect(seen.status, route).toBeOneOf(['done', 'failed']);
        return seen;
      });
      if (operation.code !== 'operation_cut')
        return expect(operation.status, JSON.stringify(operation)).toBe('done');
    }
  }

  private async retype({ id }: SessionView): Promise<void> {
    this.wasRetyped = true;
    await this.clients.post(`/sessions/${id}/messages`, { text: '@script [{"do":"say","text":"Back."}]' });
  }
}
