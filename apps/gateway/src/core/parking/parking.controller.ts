import { Controller } from '@nestjs/common';
import { listParked } from '#db';
import type { PageQuery } from '#events';
import { FeatureController } from '../handlers/feature-controller.js';
import { From, Id, type Sender } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';

@Controller()
export class ParkingController extends FeatureController {
  @Route('GET /parked-requests', 'owner', 'Lists the requests that were set aside')
  list(query: PageQuery) {
    return this.reads.get((snapshot) => listParked(snapshot, query));
  }

  @Route('DELETE /parked-requests/:id', 'owner', 'Dismisses a parked request')
  dismiss(@From() sender: Sender, @Id() parkedId: string) {
    return this.requests.send(sender, 'ParkedDismissalRequested', { parkedId });
  }
}
