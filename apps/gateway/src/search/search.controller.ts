import { Controller, Get, Query } from '@nestjs/common';
import { searchConversations } from '#db';
import { pageOf, searchHit, searchQuery, type SearchQuery } from '#events';
import type { Caller } from '../access/tokens.js';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { Who } from '../http/parameters.js';

@Controller('search')
export class SearchController extends FeatureController {
  @Endpoint('read', 'Searches conversations, newest first; pass next as before', pageOf(searchHit))
  @Get()
  search(@Who() { workspaceIds }: Caller, @Query({ schema: searchQuery }) query: SearchQuery) {
    return this.reads.get((snapshot) => searchConversations(snapshot, query, workspaceIds));
  }
}
