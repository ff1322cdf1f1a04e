import type { NewMessage } from '#events';
import { asError } from '../../engine/api/as-error';
import { refreshAll } from '../../engine/api/refresh';
import { isUnanswered } from '../../engine/api/request';
import { newKey, writerWith, type Write } from '../../engine/api/use-action';
import { announceChange } from '../../engine/storage/changes';
import { BLANK, jsonOf, put, valueOf } from '../../engine/storage/draft-slot';
import { browserStore } from '../../engine/storage/stores';

/** `key` is its idempotency key, so that neither a retry nor another tab can send it twice. */
export interface Outgoing {
  key: string;
  message: NewMessage;
}

export type Deliver = (write: Write, outgoing: Outgoing) => Promise<unknown>;

const NONE: Outgoing[] = [];
const outboxes = new Map<string, Outbox>();

const saysTheSame = (one: NewMessage, other: NewMessage) =>
  one.text === other.text && one.imageIds?.join() === other.imageIds?.join();

/**
 * Messages that the server has yet to confirm. They go one at a time, and one that fails holds up the rest. All
 * tabs and panes share it, so a message that is taken back in one is sent by none.
 */
export class Outbox {
  /** An error is that of the last try. */
  status: 'idle' | 'sending' | Error = 'idle';
  private takenBack: Outgoing | undefined;

  private constructor(
    private readonly storageKey: string,
    private readonly workspaceId: string | null,
  ) {}

  static named(name: string, workspaceId: string | null): Outbox {
    const outbox = outboxes.get(name) ?? new Outbox(`reprise.draft.outbox.${name}`, workspaceId);
    outboxes.set(name, outbox);
    return outbox;
  }

  get messages(): Outgoing[] {
    return valueOf(this.storageKey, browserStore().getItem(this.storageKey) ?? BLANK, NONE);
  }

  set messages(all: Outgoing[]) {
    const json = jsonOf(this.storageKey, all.length > 0 ? all : NONE, NONE);
    put(browserStore(), this.storageKey, json, this.workspaceId);
    announceChange();
  }

  /** One that was taken back may have arrived after all, so unchanged it is the same request. */
  add(message: NewMessage): void {
    const again = this.takenBack && saysTheSame(this.takenBack.message, message) ? this.takenBack : undefined;
    this.takenBack = undefined;
    this.messages = [...this.messages, again ?? { key: newKey(), message }];
  }

  takeBack(outgoing: Outgoing): void {
    this.takenBack = outgoing;
    this.replace(outgoing, []);
  }

  async flush(deliver: Deliver): Promise<void> {
    if (this.status === 'sending') return;
    this.setStatus('sending');
    for (let [next] = this.messages; next; [next] = this.messages) {
      try {
        await deliver(writerWith(next.key), next);
      } catch (error) {
        // The server would answer the same key with the same refusal.
        if (!isUnanswered(error)) this.replace(next, [{ ...next, key: newKey() }]);
        return this.setStatus(asError(error));
      }
      this.replace(next, []);
      void refreshAll();
    }
    this.setStatus('idle');
  }

  private replace({ key }: Outgoing, by: Outgoing[]): void {
    this.messages = this.messages.flatMap((each) => (each.key === key ? by : each));
  }

  private setStatus(status: Outbox['status']): void {
    this.status = status;
    announceChange();
  }
}
