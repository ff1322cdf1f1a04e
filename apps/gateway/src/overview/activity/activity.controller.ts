import { Controller } from '@nestjs/common';
import { readActivity, readNews } from '#db';
import type { NewsQuery } from '#events';
import type { Caller } from '../../core/access/tokens.js';
import { FeatureController } from '../../core/handlers/feature-controller.js';
import { CurrentCaller } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';

@Controller()
export class ActivityController extends FeatureController {
  @Route('GET /activity', 'read', 'Gives each workspace’s last 24 hours: working, waiting, interrupted')
  activity(@CurrentCaller() caller: Caller) {
    return this.reads.get((snapshot) => readActivity(snapshot, caller, new Date().toISOString()));
  }

  @Route('GET /news', 'read', 'Sums up what happened in each workspace since a time')
  news(query: NewsQuery, @CurrentCaller() caller: Caller) {
    return this.reads.get((snapshot) => readNews(snapshot, query, caller, new Date().toISOString()));
  }
}
