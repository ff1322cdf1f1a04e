import { Module, type DynamicModule, type Provider } from '@nestjs/common';
import { Database, Ledger } from '#db';
import { Installation, type Routine } from '#platform';
import { Broker } from './broker.js';
import { EventFeed } from './event-feed.js';
import { logEvents } from './event-log-lines.js';
import { createRelay } from './relay.js';

@Module({})
class BackboneModule {}

/** A process's ways to Postgres, NATS and the log. Its services share them, and so share batches and a cache. */
export class Backbone {
  readonly ledger: Ledger;
  /** Idle until a deciding service starts it. */
  readonly relay: Routine;
  private readonly feed: EventFeed;

  private constructor(
    readonly installation: Installation,
    readonly database: Database,
    readonly broker: Broker,
    /** A connection that does not hear itself, since the relay hands the feed what it publishes. */
    private readonly eventBroker: Broker,
  ) {
    this.ledger = new Ledger(database);
    this.feed = new EventFeed(database, eventBroker);
    this.relay = createRelay(database, eventBroker, this.ledger, this.feed);
    this.ledger.onCommit((events) => this.feed.offer(events));
    this.ledger.onCommit(logEvents);
  }

  /** `service` names this process to Postgres. An older database is refused: upgrade it first. */
  static async connect(installation: Installation, service?: string): Promise<Backbone> {
    const database = await Database.open(installation.servers.databaseUrl, service);
    try {
      const broker = await Broker.connect(installation);
      const eventBroker = await Broker.connect(installation, { noEcho: true });
      const backbone = new Backbone(installation, database, broker, eventBroker);
      await backbone.feed.start();
      return backbone;
    } catch (error) {
      await database.destroy();
      throw error;
    }
  }

  /** Makes these, and anything else given, injectable throughout a service. */
  module(...more: Provider[]): DynamicModule {
    const providers = [
      { provide: Installation, useValue: this.installation },
      { provide: Database, useValue: this.database },
      { provide: Broker, useValue: this.broker },
      { provide: EventFeed, useValue: this.feed },
      ...more,
    ];
    return { module: BackboneModule, global: true, providers, exports: providers };
  }

  async close(): Promise<void> {
    await this.ledger.close();
    await Promise.all([this.relay.stop(), this.feed.stop()]);
    await Promise.all([this.broker.close(), this.eventBroker.close()]);
    await this.database.destroy();
  }
}
