import { Controller } from '@nestjs/common';
import type { HostQuery } from '#events';
import { FeatureController } from '../handlers/feature-controller.js';
import { From, Id, type Sender } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';

@Controller()
export class QuotasController extends FeatureController {
  @Route('DELETE /agents/:id/quota', 'owner', 'Ends the wait for an agent’s usage limit now')
  open({ host }: HostQuery, @From() sender: Sender, @Id() agent: string) {
    return this.requests.send(sender, 'QuotaOpeningRequested', { agent, host });
  }
}
