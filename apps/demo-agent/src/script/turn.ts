import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { AgentContext, SessionUpdate } from '@agentclientprotocol/sdk/unstable';
import type { Conversation } from '../conversations/conversation.js';

type Voice = 'agent_message_chunk' | 'agent_thought_chunk';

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

  async stream(sessionUpdate: Voice, chunks: string[], pauseMs = 0): Promise<void> {
    this.conversation.state.history.push({ sessionUpdate, content: { type: 'text', text: chunks.join('') } });
    for (const text of chunks) {
      this.cancelled.throwIfAborted();
      await this.send({ sessionUpdate, content: { type: 'text', text } });
      if (pauseMs) await sleep(pauseMs);
    }
  }
}
