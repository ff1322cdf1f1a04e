import { Controller, Get, Query } from '@nestjs/common';
import { ask, Broker, queries } from '#bus';
import { listAgents } from '#db';
import { DEFAULT_HOST, folderQuery, type FolderQuery } from '#events';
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
    const folder = await ask(this.broker, queries.folder(query.host ?? DEFAULT_HOST), query);
    if (!folder) throw new Refused('host_offline');
    return folder;
  }
}
