import { Controller } from '@nestjs/common';
import { findTitles } from '#db';
import type { TitlesQuery } from '#events';
import type { Caller } from '../../core/access/tokens.js';
import { FeatureController } from '../../core/handlers/feature-controller.js';
import { CurrentCaller } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';

@Controller()
export class PaletteController extends FeatureController {
  @Route('GET /titles', 'read', 'Finds workspaces by name and sessions by title')
  find(query: TitlesQuery, @CurrentCaller() caller: Caller) {
    return this.reads.get((snapshot) => findTitles(snapshot, query, caller));
  }
}
