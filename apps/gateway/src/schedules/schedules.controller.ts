import { Body, Controller, Delete, Get, Post, Query } from '@nestjs/common';
import { listWithin } from '#db';
import { scheduleViewOf } from '#domain';
import {
  newCron,
  newWakeup,
  pageOf,
  pageQuery,
  scheduleView,
  type NewCron,
  type NewWakeup,
  type PageQuery,
} from '#events';
import { localTimeZone } from '#platform';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { From, Id, type Sender } from '../http/parameters.js';

@Controller('workspaces/:id')
export class SchedulesController extends FeatureController {
  @Endpoint('read', 'Lists a workspace’s wake-up and crons', pageOf(scheduleView))
  @Get('schedules')
  list(@Id() workspaceId: string, @Query({ schema: pageQuery }) query: PageQuery) {
    return this.reads.find('workspace_not_found', (snapshot) =>
      listWithin(snapshot, 'schedules', workspaceId, query, scheduleViewOf),
    );
  }

  @Endpoint('owner', 'Sets the wake-up, in place of any other', scheduleView)
  @Post('wakeup')
  setWakeup(
    @From() sender: Sender,
    @Id() workspaceId: string,
    @Body({ schema: newWakeup }) wakeup: NewWakeup,
  ) {
    return this.requests.send(sender, 'WakeupRequested', { workspaceId, ...wakeup });
  }

  @Endpoint('owner', 'Adds a cron', scheduleView)
  @Post('crons')
  addCron(@From() sender: Sender, @Id() workspaceId: string, @Body({ schema: newCron }) cron: NewCron) {
    return this.requests.send(sender, 'CronRequested', { workspaceId, timeZone: localTimeZone(), ...cron });
  }

  @Endpoint('owner', 'Deletes a wake-up or a cron')
  @Delete('schedules/:scheduleId')
  delete(@From() sender: Sender, @Id() workspaceId: string, @Id('scheduleId') scheduleId: string) {
    return this.requests.send(sender, 'ScheduleDeletionRequested', { workspaceId, scheduleId });
  }
}
