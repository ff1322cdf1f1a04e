import { StandardSchemaValidationPipe } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyReply } from 'fastify';
import type { Backbone } from '#bus';
import { LIMITS } from '#events';
import { ExplainedError, hasCode, messageOf, serviceLogger, type RunningService } from '#platform';
import { Connections } from './core/access/connections.js';
import { guardRoutes } from './core/access/guard-routes.js';
import { GuardedSocketAdapter } from './core/access/guarded-socket-adapter.js';
import { Tokens } from './core/access/tokens.js';
import { GatewayModule } from './gateway.module.js';
import { serveDashboard } from './engine/dashboard.js';
import { refusalOfIssues } from './engine/field-errors.js';
import { readJsonBodies } from './engine/json-bodies.js';
import { ProblemFilter, sendProblem } from './engine/problems.js';
import { Reads } from './core/handlers/reads.js';
import { Reference } from './overview/reference/reference.controller.js';

async function createApp(backbone: Backbone): Promise<NestFastifyApplication> {
  const { installation } = backbone;
  const adapter = new FastifyAdapter({
    bodyLimit: LIMITS.bodyBytes,
    forceCloseConnections: true,
    routerOptions: { maxParamLength: 10 * LIMITS.id },
    frameworkErrors: (error: Error, _: unknown, reply: FastifyReply) => sendProblem(reply, error),
  });
  const app = await NestFactory.create<NestFastifyApplication>(
    { module: GatewayModule, imports: [backbone.module()] },
    adapter,
    {
      logger: serviceLogger(),
      abortOnError: false,
      bodyParser: false,
    },
  );
  app.setGlobalPrefix('api', { exclude: ['mcp', 'metrics'] });
  app.useGlobalFilters(new ProblemFilter(installation.settings.home));
  app.useGlobalPipes(
    new StandardSchemaValidationPipe({
      exceptionFactory: refusalOfIssues,
    }),
  );
  app.useWebSocketAdapter(new GuardedSocketAdapter(app, installation));
  guardRoutes(adapter.getInstance(), installation, app.get(Tokens), app.get(Reads));
  app.get(Connections).watch(app.getHttpServer());
  app.get(Reference).app = app;
  readJsonBodies(adapter.getInstance());
  await serveDashboard(adapter.getInstance());
  return app;
}

export async function startGateway(backbone: Backbone): Promise<RunningService> {
  const { port, bind } = backbone.installation.settings;
  const app = await createApp(backbone);
  try {
    await app.listen(port, bind);
  } catch (error) {
    await app.close();
    const cause = hasCode(error, 'EADDRINUSE')
      ? `Port ${port} is already in use on ${bind}`
      : `Cannot listen on ${bind}:${port} (${messageOf(error)})`;
    throw new ExplainedError(`${cause}. Free it, or set REPRISE_PORT and REPRISE_BIND.`);
  }
  return app;
}
