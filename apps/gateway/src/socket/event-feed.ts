import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { Broker } from '#bus';
import { Database, logPosition, readEvents } from '#db';
import { readStoredEvent, subjects, type StoredEvent } from '#events';
import { Routine } from '#platform';

const STEP = 500;

/** The log as it grows, in order and whole: from the broker, and from Postgres where that leaves a gap. */
@Injectable()
export class EventFeed implements OnModuleInit, OnModuleDestroy {
  position = 0;
  private listener: (events: StoredEvent[]) => void = () => undefined;
  private unsent: StoredEvent[] = [];
  private readonly gapFiller: Routine = new Routine(EventFeed.name, 2000, async () => {
    const events = await readEvents(this.database, { after: this.position, limit: STEP });
    for (const event of events) this.take(event);
    if (events.length === STEP) this.gapFiller.wake();
  });

  constructor(
    private readonly database: Database,
    private readonly broker: Broker,
  ) {}

  async onModuleInit(): Promise<void> {
    this.position = await logPosition(this.database);
    this.broker.listen(subjects.allEvents, (message) => this.take(readStoredEvent(message.json())));
    this.broker.onReconnect(() => this.gapFiller.wake());
    this.gapFiller.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.gapFiller.stop();
  }

  listen(listener: (events: StoredEvent[]) => void): void {
    this.listener = listener;
  }

  private take(event: StoredEvent): void {
    if (event.position > this.position + 1) this.gapFiller.wake();
    if (event.position !== this.position + 1) return;
    this.position = event.position;
    if (this.unsent.push(event) === 1) setImmediate(() => this.listener(this.unsent.splice(0)));
  }
}
