import { logPosition, readEvents, type Database, type Ledger } from '#db';
import { readStoredEvent, subjects, type StoredEvent } from '#events';
import { Routine } from '#platform';
import type { Broker } from './broker.js';

const STEP = 500;

/**
 * The log as it grows, in order and whole: from this process's own commits, from the broker, and
 * from Postgres where those leave a gap.
 */
export class EventFeed {
  private position = 0;
  private readonly listeners: ((events: StoredEvent[]) => void)[] = [];
  private readonly unsent: StoredEvent[] = [];
  private readonly gapFiller: Routine = new Routine(EventFeed.name, 2000, async () => {
    const events = await readEvents(this.database, { after: this.position, limit: STEP });
    for (const event of events) this.take(event);
    if (events.length === STEP) this.gapFiller.wake();
  });

  constructor(
    private readonly database: Database,
    private readonly broker: Broker,
    private readonly ledger: Ledger,
  ) {}

  async start(): Promise<void> {
    this.position = await logPosition(this.database);
    this.ledger.onCommit((events) => events.forEach((event) => this.take(event)));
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
