import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { AgentContext, SessionUpdate } from '@agentclientprotocol/sdk/unstable';
import type { Conversation } from '../conversations/conversation.js';
import type { Assignment } from '../prompts/assignment.js';
import type { RepriseTools } from '../mcp/reprise-tools.js';

type Voice = 'agent_message_chunk' | 'agent_thought_chunk';

const CONTEXT = { used: 1000, size: 200_000 };

export const wordsOf = (text: string): string[] => text.split(/(?<=\s)(?=\S)/);

/** One prompt's line to the client. */
export class Turn {
  private readonly cancellation = new AbortController();
  readonly cancelled = this.cancellation.signal;
  /** What to do once the prompt has been answered. */
  readonly afterwards: (() => Promise<void>)[] = [];

  constructor(
    readonly client: AgentContext,
    readonly conversation: Conversation,
    readonly mode: string,
    readonly tools: RepriseTools,
    /** Only a loop's turn has one. */
    readonly assignment: Assignment | undefined,
    private readonly wordMs: number,
  ) {}

  cancel(): void {
    this.cancellation.abort();
  }

  resolve(path: string): string {
    return resolve(this.conversation.cwd, path);
  }

  send(update: SessionUpdate): Promise<void> {
    return this.client.notify('session/update', { sessionId: this.conversation.id, update });
  }

  /** Sends an update that a later load replays. */
  record(update: SessionUpdate): Promise<void> {
    this.conversation.state.history.push(update);
    return this.send(update);
  }

  spend(cents: number): Promise<void> {
    const amount = (this.conversation.state.costCents += cents) / 100;
    this.conversation.save();
    return this.send({ sessionUpdate: 'usage_update', ...CONTEXT, cost: { amount, currency: 'USD' } });
  }

  /** A paragraph, at a pace that can be watched. */
  say(text: string): Promise<void> {
    return this.stream('agent_message_chunk', wordsOf(`${text}\n\n`), this.wordMs);
  }

  async stream(sessionUpdate: Voice, chunks: string[], pauseMs = 0): Promise<void> {
    this.conversation.state.history.push({ sessionUpdate, content: { type: 'text', text: chunks.join('') } });
    for (const text of chunks) {
      this.cancelled.throwIfAborted();
      await this.send({ sessionUpdate, content: { type: 'text', text } });
      if (pauseMs) await sleep(pauseMs);
    }
  }
}
