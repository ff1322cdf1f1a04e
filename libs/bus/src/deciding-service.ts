import type { Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { throwError } from 'rxjs';
import { Ledger } from '#db';
import { DECIDERS } from '#domain';
import { isRequestType, serviceOf, type Service } from '#events';
import { serviceLogger, type RunningService } from '#platform';
import type { Backbone } from './backbone.js';
import { EventHints } from './event-hints.js';
import { JetStreamTransport, UNDECIDABLE } from './jetstream-transport.js';
import { queries, serve } from './queries.js';
import { RequestDecider } from './request-decider.js';

/** What a service hands straight to the ledger: every request of its own that needs only stored state. */
export const plainPatterns = (service: Service): string[] => [
  UNDECIDABLE,
  ...Object.keys(DECIDERS).filter((type) => isRequestType(type) && serviceOf(type) === service),
];

/** Starts a service that decides requests. Its `onApplicationBootstrap` hooks finish before the first one. */
export async function startDecidingService(
  service: Service,
  module: Type,
  backbone: Backbone,
): Promise<RunningService> {
  const { broker, ledger, relay } = backbone;
  const app = await NestFactory.createMicroservice(
    { module, imports: [backbone.module({ provide: Ledger, useValue: ledger }, EventHints, RequestDecider)] },
    { strategy: new JetStreamTransport(broker, service), logger: serviceLogger(), abortOnError: false },
  );
  // Nest would hide the error, by which the transport tells an outage from a request to park.
  app.useGlobalFilters({ catch: (error: unknown) => throwError(() => error) });
  await app.listen();
  relay.start();
  serve(broker, queries.ready(service), () => true as const);
  await broker.connection.flush();
  return {
    close() {
      ledger.stopWaiting();
      return app.close();
    },
  };
}
