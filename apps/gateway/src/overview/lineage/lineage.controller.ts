import { Controller } from '@nestjs/common';
import { trace } from '#db';
import type { Caller } from '../../core/access/tokens.js';
import { FeatureController } from '../../core/handlers/feature-controller.js';
import { CurrentCaller, Id } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';

@Controller()
export class LineageController extends FeatureController {
  @Route('GET /trace/:what', 'read', 'Traces a position, turn, session or task to its causes')
  trace(@CurrentCaller() caller: Caller, @Id('what') what: string) {
    return this.reads.find('trace_not_found', (snapshot) => trace(snapshot, what, caller));
  }
}
