import { logPosition, readEvents, type Database } from '#db';
import { readStoredEvent, subjects, type StoredEvent } from '#events';
import { Routine } from '#platform';
import type { Broker } from './broker.js';

const STEP = 500;

/**
 * The log as it grows, in order and whole: from what this process commits or relays, from the broker, and
 * from Postgres where those leave a gap.
 */
export class EventFeed {
  private position = 0;
  private readonly listeners: ((events: StoredEvent[]) => void)[] = [];
  private readonly unsent: StoredEvent[] = [];
  private readonly gapFiller: Routine = new Routine(EventFeed.name, 2000, async () => {
    const events = await readEvents(this.database, { after: this.position, limit: STEP });
    this.offer(events);
    if (events.length === STEP) this.gapFiller.wake();
  });

  constructor(
    private readonly database: Database,
    private readonly broker: Broker,
  ) {}

  async start(): Promise<void> {
    this.position = await logPosition(this.database);
    this.broker.listen(subjects.allEvents, (message) => this.take(readStoredEvent(message.json())));
    this.broker.onReconnect(() => this.gapFiller.wake());
    this.gapFiller.start();
  }

  stop(): Promise<void> {
    return this.gapFiller.stop();
  }

  listen(listener: (events: StoredEvent[]) => void): void {
    this.listeners.push(listener);
  }

  /** Takes committed events, and ignores those that it has had. */
  offer(events: StoredEvent[]): void {
    for (const event of events) this.take(event);
  }

  private take(event: StoredEvent): void {
    if (event.position > this.position + 1) this.gapFiller.wake();
    if (event.position !== this.position + 1) return;
    this.position = event.position;
    if (this.unsent.push(event) === 1) queueMicrotask(() => this.send(this.unsent.splice(0)));
  }

  private send(events: StoredEvent[]): void {
    for (const listener of this.listeners) listener(events);
  }
}
