import { randomUUID } from 'node:crypto';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { All, Controller, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { ForAgents } from '../access/guard-routes.js';
import { FeatureController } from '../http/feature-controller.js';
import { Refused } from '../http/problems.js';
import { createMcpServer } from './mcp-server.js';

function toWebRequest({ method, url, host, headers }: FastifyRequest): Request {
  const pairs = Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]);
  return new Request(`http://${host}${url}`, { method, headers: pairs });
}

@Controller('mcp')
export class McpController extends FeatureController {
  @ForAgents()
  @All()
  async handle(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const { actor, agent } = request.caller ?? {};
    if (!actor || !agent) throw new Refused('unauthorized');
    const handler = createMcpHandler(() =>
      createMcpServer({
        ...agent,
        reads: this.reads,
        send: (type, data) => this.requests.send({ id: randomUUID(), actor }, type, data),
      }),
    );
    reply.raw.once('close', () => void handler.close());
    await reply.send(await handler.fetch(toWebRequest(request), { parsedBody: request.body }));
  }
}
