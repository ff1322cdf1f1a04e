import { Controller, Delete, Query } from '@nestjs/common';
import { hostQuery, type HostQuery } from '#events';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { From, Id, type Sender } from '../http/parameters.js';

@Controller('agents/:id/quota')
export class QuotasController extends FeatureController {
  @Endpoint('owner', 'Ends the wait for an agent’s usage limit now')
  @Delete()
  open(@From() sender: Sender, @Id() agent: string, @Query({ schema: hostQuery }) { host }: HostQuery) {
    return this.requests.send(sender, 'QuotaOpeningRequested', { agent, host });
  }
}
