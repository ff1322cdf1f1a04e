import { Controller, Get, Query } from '@nestjs/common';
import { queries } from '#bus';
import { folderQuery, folderView, type FolderQuery } from '#events';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';

@Controller('folders')
export class FoldersController extends FeatureController {
  @Endpoint('owner', 'Says what is at a path, with suggestions', folderView)
  @Get()
  async inspect(@Query({ schema: folderQuery }) query: FolderQuery) {
    return this.reads.fromHost(queries.folder(await this.reads.hostOf(query)), query);
  }
}
