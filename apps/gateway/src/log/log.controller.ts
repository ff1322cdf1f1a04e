import { Controller, Get, Query } from '@nestjs/common';
import { findReceipt, listEvents } from '#db';
import { anyStoredEvent, eventsQuery, maySee, pageOf, receipt, Refused, type EventsQuery } from '#events';
import type { Caller } from '../access/tokens.js';
import { Endpoint } from '../http/endpoint.js';
import { Id, Who } from '../http/parameters.js';
import { Reads } from '../http/reads.js';

@Controller()
export class LogController {
  constructor(private readonly reads: Reads) {}

  @Endpoint('read', 'Reads the log', pageOf(anyStoredEvent))
  @Get('events')
  list(@Who() caller: Caller, @Query({ schema: eventsQuery }) query: EventsQuery) {
    if (query.workspaceId !== undefined && !maySee(caller, query.workspaceId))
      throw new Refused('workspace_not_found');
    return this.reads.get((snapshot) => listEvents(snapshot, query, caller));
  }

  @Endpoint('read', 'Gives a request’s receipt', receipt)
  @Get('requests/:id')
  receipt(@Who() caller: Caller, @Id() id: string) {
    return this.reads.find('request_not_found', (snapshot) => findReceipt(snapshot, id, caller));
  }
}
