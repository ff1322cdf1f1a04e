import type { Socket } from 'socket.io';
import { logPosition, readEvents, type Database } from '#db';
import {
  isTranscriptEvent,
  maySee,
  OWNER,
  type ClientMessages,
  type Delta,
  type ServerMessages,
  type StoredEvent,
  type Subscription,
} from '#events';
import type { Caller } from '../access/tokens.js';

const MAX_EVENTS_BEHIND = 10_000;
const CATCH_UP_STEP = 500;

export type LiveSocket = Socket<ClientMessages, ServerMessages, Record<string, never>, { caller: Caller }>;

/** Named tokens catch up one step at a time, all together, so the owner always finds a free connection to Postgres. */
let lastStep: Promise<unknown> = Promise.resolve();

/** One subscription: sends its client every event after its position, once and in order. */
export class Subscriber {
  private position: number;
  private readonly sessionIds: Set<string>;
  private isCatchingUp = false;
  private isBehind = false;
  private isOver = false;

  constructor(
    private readonly socket: LiveSocket,
    private readonly database: Database,
    { after, sessionIds }: Subscription,
  ) {
    this.position = after;
    this.sessionIds = new Set(sessionIds);
    void this.catchUp();
  }

  /** `events` are consecutive. */
  deliver(events: StoredEvent[]): void {
    const [first] = events;
    if (this.isCatchingUp) this.isBehind = true;
    else if (first && first.position > this.position + 1) void this.catchUp();
    else this.send(events.filter(({ position }) => position > this.position));
  }

  wants({ sessionId, workspaceId }: Delta): boolean {
    return !this.isOver && this.sessionIds.has(sessionId) && maySee(this.socket.data.caller, workspaceId);
  }

  /** The client must fetch afresh and subscribe again. */
  reset(): void {
    if (!this.isOver) this.socket.emit('reset');
    this.end();
  }

  end(): void {
    this.isOver = true;
  }

  private send(events: StoredEvent[]): void {
    this.position = events.at(-1)?.position ?? this.position;
    const shown = events.filter(
      (event) =>
        maySee(this.socket.data.caller, event.subject) &&
        (!isTranscriptEvent(event) || this.sessionIds.has(event.data.sessionId)),
    );
    if (shown.length > 0 && !this.isOver) this.socket.emit('events', shown);
  }

  private async sendNext(): Promise<void> {
    this.isBehind = false;
    const events = await readEvents(this.database, { after: this.position, limit: CATCH_UP_STEP });
    this.send(events);
    this.isBehind ||= events.length === CATCH_UP_STEP;
  }

  private async step(work: () => Promise<void>): Promise<void> {
    const unlessOver = () => (this.isOver ? undefined : work());
    if (this.socket.data.caller.actor === OWNER) return unlessOver();
    const step = lastStep.then(unlessOver);
    lastStep = step.catch(() => undefined);
    return step;
  }

  private async catchUp(): Promise<void> {
    if (this.isOver) return;
    this.isCatchingUp = true;
    try {
      await this.step(async () => {
        const behind = (await logPosition(this.database)) - this.position;
        if (behind < 0 || behind > MAX_EVENTS_BEHIND) this.reset();
      });
      do await this.step(() => this.sendNext());
      while (this.isBehind && !this.isOver);
    } catch {
      this.reset();
    } finally {
      this.isCatchingUp = false;
    }
  }
}
