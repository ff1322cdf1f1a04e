import { Controller, Get } from '@nestjs/common';
import { z } from 'zod';
import { ask, Broker, queries } from '#bus';
import { Database, logPosition } from '#db';
import { Refused } from '#events';
import { Endpoint } from '../http/endpoint.js';

const SERVICES = [
  { service: 'session', name: 'session-worker' },
  { service: 'loop', name: 'auto-loop' },
] as const;

@Controller('health')
export class HealthController {
  constructor(
    private readonly database: Database,
    private readonly broker: Broker,
  ) {}

  /** Services are asked directly: a heartbeat would outlive one that was just killed. */
  @Endpoint(
    'public',
    'Answers 200 once every service is ready',
    z.object({ status: z.literal('ok'), position: z.int() }),
  )
  @Get()
  async check() {
    if (!(await this.broker.isUpWithin(0))) throw new Refused('unavailable', 'NATS does not answer.');
    for (const { service, name } of SERVICES) {
      if (!(await ask(this.broker, queries.ready(service), null)))
        throw new Refused('unavailable', `No ${name} is ready.`);
    }
    return { status: 'ok', position: await logPosition(this.database) };
  }
}
