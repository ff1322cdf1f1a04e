import { Injectable } from '@nestjs/common';
import { Ledger } from '#db';
import { isTranscriptEvent, readStoredEvent, subjects, type StoredEvent } from '#events';
import { Broker } from './broker.js';

/** Tells a service that work may be due. A hint can be lost, so it never stands in for stored state. */
@Injectable()
export class EventHints {
  constructor(
    private readonly ledger: Ledger,
    private readonly broker: Broker,
  ) {}

  listen(hint: () => void): void {
    const ownPositions = new Set<number>();
    const matters = (event: StoredEvent) => !isTranscriptEvent(event);
    this.ledger.onCommit((events) => {
      // While NATS is away nothing comes back to empty this.
      if (ownPositions.size > 10_000) ownPositions.clear();
      for (const { position } of events) ownPositions.add(position);
      if (events.some(matters)) hint();
    });
    this.broker.listen(subjects.allEvents, (message) => {
      const event = readStoredEvent(message.json());
      if (!ownPositions.delete(event.position) && matters(event)) hint();
    });
  }
}
