import { Controller, Get } from '@nestjs/common';
import { trace } from '#db';
import { traceView } from '#events';
import type { Caller } from '../access/tokens.js';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { Id, Who } from '../http/parameters.js';

@Controller('trace')
export class LineageController extends FeatureController {
  @Endpoint('read', 'Traces a position, turn, session or task to its causes', traceView)
  @Get(':what')
  trace(@Who() caller: Caller, @Id('what') what: string) {
    return this.reads.find('trace_not_found', (snapshot) => trace(snapshot, what, caller));
  }
}
