import { Controller, Get } from '@nestjs/common';
import { readOverview } from '#db';
import { overview } from '#events';
import { type Caller } from '../access/tokens.js';
import { Endpoint } from '../http/endpoint.js';
import { Who } from '../http/parameters.js';
import { Reads } from '../http/reads.js';

@Controller('overview')
export class OverviewController {
  constructor(private readonly reads: Reads) {}

  @Endpoint('read', 'Gives all that the sidebar shows', overview)
  @Get()
  get(@Who() caller: Caller) {
    return this.reads.get((snapshot) => readOverview(snapshot, caller));
  }
}
