import { Controller, Get, Query } from '@nestjs/common';
import { readActivity, readNews } from '#db';
import { activityView, newsQuery, newsView, type NewsQuery } from '#events';
import type { Caller } from '../access/tokens.js';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { Who } from '../http/parameters.js';

@Controller()
export class ActivityController extends FeatureController {
  @Endpoint('read', 'Gives each workspace’s last 24 hours: working, waiting, interrupted', activityView)
  @Get('activity')
  activity(@Who() caller: Caller) {
    return this.reads.get((snapshot) => readActivity(snapshot, caller, new Date().toISOString()));
  }

  @Endpoint('read', 'Sums up what happened in each workspace since a time', newsView)
  @Get('news')
  news(@Who() caller: Caller, @Query({ schema: newsQuery }) query: NewsQuery) {
    return this.reads.get((snapshot) => readNews(snapshot, query, caller, new Date().toISOString()));
  }
}
