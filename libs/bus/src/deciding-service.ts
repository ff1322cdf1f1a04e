import type { INestMicroservice, Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { throwError } from 'rxjs';
import { Ledger } from '#db';
import { DECIDERS } from '#domain';
import { isRequestType, serviceOf, type Service } from '#events';
import { serviceLogger, type Installation, type RunningService } from '#platform';
import { Backbone } from './backbone.js';
import { EventHints } from './event-hints.js';
import { logEvents } from './event-log-lines.js';
import { JetStreamTransport, UNDECIDABLE } from './jetstream-transport.js';
import { queries, serve } from './queries.js';
import { createRelay } from './relay.js';
import { RequestDesk } from './request-desk.js';

/** What a service hands straight to the ledger: every request of its own that needs only stored state. */
export const plainPatterns = (service: Service): string[] => [
  UNDECIDABLE,
  ...Object.keys(DECIDERS).filter((type) => isRequestType(type) && serviceOf(type) === service),
];

/** Starts a service that decides requests. Its `onApplicationBootstrap` hooks finish before the first one. */
export async function startDecidingService(
  service: Service,
  module: Type,
  installation: Installation,
): Promise<RunningService> {
  const backbone = await Backbone.connect(installation);
  const ledger = new Ledger(backbone.database);
  const relay = createRelay(backbone.database, backbone.broker);
  ledger.onCommit(() => relay.wake());
  ledger.onCommit(logEvents);

  let app: INestMicroservice | undefined;
  const closeConnections = async () => {
    await ledger.close();
    await relay.stop();
    await backbone.close();
  };
  try {
    app = await NestFactory.createMicroservice(
      { module, imports: [backbone.module({ provide: Ledger, useValue: ledger }, EventHints, RequestDesk)] },
      {
        strategy: new JetStreamTransport(backbone.broker, service),
        logger: serviceLogger(),
        abortOnError: false,
      },
    );
    // Nest would hide the error, by which the transport tells an outage from a request to park.
    app.useGlobalFilters({ catch: (error: unknown) => throwError(() => error) });
    await app.listen();
  } catch (error) {
    await closeConnections();
    throw error;
  }
  relay.start();
  serve(backbone.broker, queries.ready(service), () => true as const);
  await backbone.broker.connection.flush();
  return {
    async close() {
      ledger.stopWaiting();
      await app.close();
      await closeConnections();
    },
  };
}
