import { Injectable } from '@nestjs/common';
import { isTranscriptEvent, type StoredEvent } from '#events';
import { EventFeed } from './event-feed.js';

/** Tells a service that work may be due. It never stands in for stored state. */
@Injectable()
export class EventHints {
  constructor(private readonly feed: EventFeed) {}

  listen(hint: () => void, matters: (event: StoredEvent) => boolean = () => true): void {
    this.feed.listen((events) => {
      if (events.some((event) => !isTranscriptEvent(event) && matters(event))) hint();
    });
  }
}
