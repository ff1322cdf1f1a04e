import { expect } from 'vitest';
import type { PlanAction, PlanView, StoredEvent } from '#events';
import type { Chat } from './chat.js';
import { until } from './until.js';

/** One session's latest plan, driven as its owner would. */
export class Plan {
  constructor(readonly chat: Chat) {}

  get workspace() {
    return this.chat.workspace;
  }

  get journal() {
    return this.chat.journal;
  }

  /** Waits for a status, or for these fields of the plan. */
  until(expected: PlanView['status'] | Partial<PlanView>): Promise<PlanView> {
    return until(async () => {
      const { plan } = await this.chat.view();
      expect(plan).toMatchObject(typeof expected === 'string' ? { status: expected } : expected);
      return plan as PlanView;
    });
  }

  /** Waits for an open gate. */
  async gate(): Promise<string> {
    return (await this.until('awaiting')).lastGate;
  }

  /** Any answer, refusals included. */
  act(action: PlanAction['action'], gate?: string) {
    return this.workspace.api.call('POST', `${this.chat.path}/plan-action`, { body: { action, gate } });
  }

  /** Waits for an open gate, approves it and returns it. */
  async approve(action: 'go' | 'go all'): Promise<string> {
    const gate = await this.gate();
    expect(await this.act(action, gate)).toMatchObject({ status: 200, body: { duplicate: false } });
    return gate;
  }

  events(type?: StoredEvent['type']) {
    return this.workspace.api.events({ workspaceId: this.workspace.id, ...(type && { type }) });
  }

  /** The number of each stage that a demo agent was asked for, in order. A Continue asks again. */
  stagesPrompted(): number[] {
    return this.journal
      .of('prompt')
      .flatMap(({ text }) => /^The owner approved stage (\d+)/m.exec(text)?.[1] ?? [])
      .map(Number);
  }
}
