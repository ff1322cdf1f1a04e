import { Controller, Get, Query } from '@nestjs/common';
import { ask, Broker, queries } from '#bus';
import { defaultHost, listAgents } from '#db';
import { folderQuery, type FolderQuery } from '#events';
import { Refused } from '../http/problems.js';
import { Reads } from '../http/reads.js';

@Controller()
export class HostsController {
  constructor(
    private readonly reads: Reads,
    private readonly broker: Broker,
  ) {}

  @Get('agents')
  listAgents() {
    return this.reads.get(listAgents);
  }

  @Get('folders')
  async inspectFolder(@Query({ schema: folderQuery }) query: FolderQuery) {
    const folder = await ask(
      this.broker,
      queries.folder(query.host ?? (await this.reads.get(({ db }) => defaultHost(db)))),
      query,
    );
    if (!folder) throw new Refused('host_offline');
    return folder;
  }
}
