import { Controller } from '@nestjs/common';
import { findReceipt, listEvents } from '#db';
import { maySee, Refused, type EventsQuery } from '#events';
import type { Caller } from '../access/tokens.js';
import { CurrentCaller, Id } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';
import { Reads } from '../handlers/reads.js';

@Controller()
export class LogController {
  constructor(private readonly reads: Reads) {}

  @Route('GET /events', 'read', 'Reads the log')
  list(query: EventsQuery, @CurrentCaller() caller: Caller) {
    if (query.workspaceId !== undefined && !maySee(caller, query.workspaceId))
      throw new Refused('workspace_not_found');
    return this.reads.get((snapshot) => listEvents(snapshot, query, caller));
  }

  @Route('GET /requests/:id', 'read', 'Gives a request’s receipt')
  receipt(@CurrentCaller() caller: Caller, @Id() id: string) {
    return this.reads.find('request_not_found', (snapshot) => findReceipt(snapshot, id, caller));
  }
}
