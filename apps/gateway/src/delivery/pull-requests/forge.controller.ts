import { Controller } from '@nestjs/common';
import { queries } from '#bus';
import type { ForgeQuery, IssueQuery, IssuesQuery } from '#events';
import { FeatureController } from '../../core/handlers/feature-controller.js';
import { Route } from '../../engine/route.js';

@Controller()
export class ForgeController extends FeatureController {
  @Route('GET /forge', 'owner', 'Asks gh or glab where a folder’s pull requests go')
  async locate(query: ForgeQuery) {
    return this.reads.askHost(queries.forge(await this.reads.hostOf(query)), query);
  }

  @Route('GET /forge/issues', 'owner', 'Lists the open issues that have a label, oldest first')
  async issues(query: IssuesQuery) {
    return { items: await this.reads.askHost(queries.issues(await this.reads.hostOf(query)), query) };
  }

  @Route('GET /forge/issue', 'owner', 'Reads an issue and its comments, as a goal or a task')
  async issue(query: IssueQuery) {
    return this.reads.askHost(queries.issue(await this.reads.hostOf(query)), query);
  }
}
