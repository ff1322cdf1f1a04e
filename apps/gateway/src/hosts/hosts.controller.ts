import { Controller, Get, HttpCode, Post, Query } from '@nestjs/common';
import { queries } from '#bus';
import { listAgents } from '#db';
import { agentView, hostQuery, pageOf, Refused, type HostQuery } from '#events';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { Id } from '../http/parameters.js';

@Controller()
export class HostsController extends FeatureController {
  @Endpoint('readInstall', 'Lists each host’s agents', pageOf(agentView))
  @Get('agents')
  listAgents() {
    return this.reads.get(listAgents);
  }

  @Endpoint('owner', 'Starts an agent once, to learn its models and efforts', agentView)
  @Post('agents/:id/probe')
  @HttpCode(200)
  async probeAgent(@Id() id: string, @Query({ schema: hostQuery }) query: HostQuery) {
    const host = await this.reads.hostOf(query);
    const failure = await this.reads.fromHost(queries.probe(host), id);
    if (failure !== null) throw new Refused('agent_unreachable', failure);
    return (await this.listAgents()).items.find((agent) => agent.id === id && agent.host === host);
  }
}
