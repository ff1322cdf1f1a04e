import { Controller, Get, Query } from '@nestjs/common';
import { findTitles } from '#db';
import { titlesQuery, titlesView, type TitlesQuery } from '#events';
import type { Caller } from '../access/tokens.js';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { Who } from '../http/parameters.js';

@Controller('titles')
export class PaletteController extends FeatureController {
  @Endpoint('read', 'Finds workspaces by name and sessions by title', titlesView)
  @Get()
  find(@Who() caller: Caller, @Query({ schema: titlesQuery }) query: TitlesQuery) {
    return this.reads.get((snapshot) => findTitles(snapshot, query, caller));
  }
}
