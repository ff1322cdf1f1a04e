import { Controller, HttpCode } from '@nestjs/common';
import { queries } from '#bus';
import { listAgents } from '#db';
import { Refused, type HostQuery } from '#events';
import { FeatureController } from '../handlers/feature-controller.js';
import { Id } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';

@Controller()
export class HostsController extends FeatureController {
  @Route('GET /agents', 'readInstall', 'Lists each host’s agents')
  listAgents() {
    return this.reads.get(listAgents);
  }

  @Route('POST /agents/:id/probe', 'owner', 'Starts an agent once, to learn its models and efforts')
  @HttpCode(200)
  async probeAgent(query: HostQuery, @Id() id: string) {
    const host = await this.reads.hostOf(query);
    const failure = await this.reads.askHost(queries.probe(host), id);
    if (failure !== null) throw new Refused('agent_unreachable', failure);
    return this.reads.find('agent_not_found', async (snapshot) =>
      (await listAgents(snapshot)).items.find((agent) => agent.id === id && agent.host === host),
    );
  }
}
