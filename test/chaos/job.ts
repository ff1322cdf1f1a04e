import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import type { NewWorkspace, SessionView } from '#events';
import type { Journal } from '../support/demo-agent.js';
import type { Reprise } from '../support/reprise.js';
import { patiently, type Clients } from './clients.js';

/** One workspace, in which every agent and every check signs a ledger outside it for as long as it writes. */
export class Job {
  readonly token = randomUUID();
  readonly dir: string;
  readonly journal: Journal;
  id = '';
  path = '';
  private readonly signatures: string;

  constructor(
    readonly reprise: Reprise,
    readonly clients: Clients,
  ) {
    this.dir = reprise.sandbox.folder();
    this.journal = reprise.journal.in(this.dir);
    this.signatures = join(reprise.sandbox.root, `writers-${this.token}`);
  }

  /** A step that goes on writing after its turn, and outside its process group, until it is killed. */
  get write() {
    const loop = `trap "" TERM HUP; while echo agent $0 >> ${this.signatures}; do sleep 0.3; done`;
    return { do: 'run', command: `setsid sh -c '${loop}' $PPID > /dev/null 2>&1 & sleep 0.4` } as const;
  }

  check(command: string) {
    return {
      name: 'unit',
      command: `for i in 1 2 3; do echo check $$ >> ${this.signatures}; sleep 0.2; done; ${command}`,
    };
  }

  async open(request: Partial<NewWorkspace> = {}): Promise<void> {
    const place = { name: 'Chaos', path: this.dir, isolation: 'none', settings: { permissionMode: 'auto' } };
    ({ id: this.id } = await this.clients.post('/workspaces', { ...place, ...request }));
    this.path = `/workspaces/${this.id}`;
  }

  /** Waits for a session, as an owner would who types a word when Continue is no longer offered. */
  until(sessionId: string, isThere: (session: SessionView) => boolean): Promise<SessionView> {
    return patiently(async () => {
      const session: SessionView = await this.clients.get(`/sessions/${sessionId}`);
      if (session.status === 'interrupted' && !session.canContinue) await this.retype(session);
      expect(isThere(session), JSON.stringify(session)).toBe(true);
      return session;
    });
  }

  /** Writers that signed again after another had begun. */
  overlaps(): string[] {
    const lines = existsSync(this.signatures) ? readFileSync(this.signatures, 'utf8').trim().split('\n') : [];
    const runs = lines.filter((line, index) => line !== lines[index - 1]);
    return [...new Set(runs.filter((writer, index) => runs.indexOf(writer) !== index))];
  }

  /** True once two starts in a row were killed, which drops that turn's prompt by design. */
  wasRetyped = false;

  private async retype({ id }: SessionView): Promise<void> {
    this.wasRetyped = true;
    await this.clients.post(`/sessions/${id}/messages`, { text: '@script [{"do":"say","text":"Back."}]' });
  }
}
