import { expect } from 'vitest';
import type { ApprovalDecision, SessionStatus, SessionView, TranscriptEntry } from '#events';
import type { ScriptStep } from '../../apps/demo-agent/src/script/steps.js';
import { until } from './until.js';
import type { Workspace } from './workspace.js';

/** One session, driven as its owner would. */
export class Chat {
  readonly path: string;

  constructor(
    readonly workspace: Workspace,
    readonly id: string,
  ) {
    this.path = `/sessions/${id}`;
  }

  get journal() {
    return this.workspace.journal;
  }

  view(): Promise<SessionView> {
    return this.workspace.api.get(this.path);
  }

  /** Waits for a status, or for these fields of the session. */
  until(expected: SessionStatus | Partial<SessionView>): Promise<SessionView> {
    return until(async () => {
      const view = await this.view();
      expect(view, `${view.detail}`).toMatchObject(
        typeof expected === 'string' ? { status: expected } : expected,
      );
      return view;
    });
  }

  /** Waits until a demo agent in this workspace has begun such a step. */
  async reaches(step: ScriptStep['do']): Promise<void> {
    await until(() => expect(this.journal.of('step').map((entry) => entry.do)).toContain(step));
  }

  send(text: string): Promise<{ messageId: string }> {
    return this.workspace.api.post(`${this.path}/messages`, { text });
  }

  stop() {
    return this.workspace.api.post(`${this.path}/stop`);
  }

  continue() {
    return this.workspace.api.post(`${this.path}/continue`);
  }

  async sideChat(text?: string): Promise<Chat> {
    const { id } = await this.workspace.api.post(`${this.path}/side-chats`, { text });
    return new Chat(this.workspace, id);
  }

  /** Waits for an approval, answers it and returns it. */
  async answer(decision: ApprovalDecision) {
    const { approval } = await this.until('waiting');
    await this.workspace.api.post(`${this.path}/approvals/${approval?.id}`, { decision });
    return approval;
  }

  async transcript(before?: number): Promise<TranscriptEntry[]> {
    const { items, next } = await this.workspace.api.get(
      `${this.path}/transcript${before ? `?before=${before}` : ''}`,
    );
    return next === undefined ? items : [...(await this.transcript(next)), ...items];
  }

  async texts(role: TranscriptEntry['role']): Promise<string[]> {
    return (await this.transcript()).filter((entry) => entry.role === role).map(({ text }) => text);
  }
}
