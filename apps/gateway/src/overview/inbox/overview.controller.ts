import { Controller } from '@nestjs/common';
import { readOverview } from '#db';
import type { Caller } from '../../core/access/tokens.js';
import { CurrentCaller } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';
import { Reads } from '../../core/handlers/reads.js';

@Controller()
export class OverviewController {
  constructor(private readonly reads: Reads) {}

  @Route('GET /overview', 'read', 'Gives all that the sidebar shows')
  get(@CurrentCaller() caller: Caller) {
    return this.reads.get((snapshot) => readOverview(snapshot, caller));
  }
}
