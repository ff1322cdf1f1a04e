import { Controller } from '@nestjs/common';
import { queries } from '#bus';
import type { FolderQuery } from '#events';
import { Route } from '../../engine/route.js';
import { FeatureController } from '../handlers/feature-controller.js';

@Controller()
export class FoldersController extends FeatureController {
  @Route('GET /folders', 'owner', 'Says what is at a path, with suggestions')
  async inspect(query: FolderQuery) {
    return this.reads.askHost(queries.folder(await this.reads.hostOf(query)), query);
  }
}
