import { Controller } from '@nestjs/common';
import { ask, Broker, queries } from '#bus';
import { Database, logPosition } from '#db';
import { Refused } from '#events';
import { fullDiskAt, Installation } from '#platform';
import { Route } from '../../engine/route.js';

const SERVICES = [
  { service: 'session', name: 'session-worker' },
  { service: 'loop', name: 'auto-loop' },
] as const;

@Controller()
export class HealthController {
  constructor(
    private readonly database: Database,
    private readonly broker: Broker,
    private readonly installation: Installation,
  ) {}

  /** Services are asked directly: a heartbeat would outlive one that was just killed. */
  @Route('GET /health', 'public', 'Answers 200 once every service is ready')
  async check() {
    if (fullDiskAt(this.installation.settings.home)) throw new Refused('unavailable');
    if (!(await this.broker.isUpWithin(0))) throw new Refused('unavailable', 'NATS does not answer.');
    for (const { service, name } of SERVICES) {
      if (!(await ask(this.broker, queries.ready(service), null)))
        throw new Refused('unavailable', `No ${name} is ready.`);
    }
    return { status: 'ok' as const, position: await logPosition(this.database) };
  }
}
