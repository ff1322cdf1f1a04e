import { randomUUID } from 'node:crypto';
import { All, Controller, Req, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import {
  agentActor,
  describeIssues,
  Refused,
  requestSchemas,
  type RequestData,
  type RequestType,
} from '#events';
import { Endpoint } from '../../engine/endpoint.js';
import { FeatureController } from '../../core/handlers/feature-controller.js';

function toWebRequest({ method, url, host, headers }: FastifyRequest): Request {
  const pairs = Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]);
  return new Request(`http://${host}${url}`, { method, headers: pairs });
}

/** An agent's arguments are renamed on their way here, so they have not been checked as a whole. */
function checked<Type extends RequestType>(type: Type, data: RequestData<Type>): RequestData<Type> {
  const { error } = requestSchemas[type].safeParse(data);
  if (error) throw new Refused('invalid_request', describeIssues(error.issues));
  return data;
}

@ApiExcludeController()
@Controller('mcp')
export class McpController extends FeatureController {
  @Endpoint('agent', 'Serves the MCP tools')
  @All()
  async handle(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const { agent } = request;
    if (!agent) throw new Refused('unauthorized');
    const actor = agentActor(agent.sessionId);
    // Loaded by the first agent that calls, so that start-up does not pay for the MCP library.
    const { mcpHandlerFor } = await import('./mcp-server.js');
    const handler = mcpHandlerFor({
      ...agent,
      reads: this.reads,
      send: (type, data) => this.requests.send({ id: randomUUID(), actor }, type, checked(type, data)),
    });
    reply.raw.once('close', () => void handler.close());
    await reply.send(await handler.fetch(toWebRequest(request), { parsedBody: request.body }));
  }
}
