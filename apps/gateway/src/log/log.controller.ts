import { Controller, Get, Query } from '@nestjs/common';
import { findReceipt, listEvents } from '#db';
import { eventsQuery, type EventsQuery } from '#events';
import { From, Id, type Sender } from '../http/parameters.js';
import { Reads } from '../http/reads.js';

@Controller()
export class LogController {
  constructor(private readonly reads: Reads) {}

  @Get('events')
  list(@Query({ schema: eventsQuery }) query: EventsQuery) {
    return this.reads.get((snapshot) => listEvents(snapshot, query));
  }

  @Get('requests/:id')
  receipt(@From() { actor }: Sender, @Id() id: string) {
    return this.reads.find('request_not_found', (snapshot) => findReceipt(snapshot, id, actor));
  }
}
