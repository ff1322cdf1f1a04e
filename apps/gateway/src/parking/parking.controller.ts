import { Controller, Delete, Get, Query } from '@nestjs/common';
import { listParked } from '#db';
import { pageOf, pageQuery, parkedView, type PageQuery } from '#events';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { From, Id, type Sender } from '../http/parameters.js';

@Controller('parked-requests')
export class ParkingController extends FeatureController {
  @Endpoint('owner', 'Lists the requests that were set aside', pageOf(parkedView))
  @Get()
  list(@Query({ schema: pageQuery }) query: PageQuery) {
    return this.reads.get((snapshot) => listParked(snapshot, query));
  }

  @Endpoint('owner', 'Dismisses a parked request')
  @Delete(':id')
  dismiss(@From() sender: Sender, @Id() parkedId: string) {
    return this.requests.send(sender, 'ParkedDismissalRequested', { parkedId });
  }
}
