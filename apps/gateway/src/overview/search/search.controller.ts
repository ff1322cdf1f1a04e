import { Controller } from '@nestjs/common';
import { searchConversations } from '#db';
import type { SearchQuery } from '#events';
import type { Caller } from '../../core/access/tokens.js';
import { FeatureController } from '../../core/handlers/feature-controller.js';
import { CurrentCaller } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';

@Controller()
export class SearchController extends FeatureController {
  @Route('GET /search', 'read', 'Searches conversations, newest first; pass next as before')
  search(query: SearchQuery, @CurrentCaller() { workspaceIds }: Caller) {
    return this.reads.get((snapshot) => searchConversations(snapshot, query, workspaceIds));
  }
}
