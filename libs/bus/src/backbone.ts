import { Module, type DynamicModule, type Provider } from '@nestjs/common';
import { Database } from '#db';
import { Installation } from '#platform';
import { Broker } from './broker.js';

@Module({})
class BackboneModule {}

/** A service's connections to Postgres and NATS. */
export class Backbone {
  private constructor(
    readonly installation: Installation,
    readonly database: Database,
    readonly broker: Broker,
  ) {}

  static async connect(installation: Installation): Promise<Backbone> {
    const database = await Database.open(installation.servers.databaseUrl);
    try {
      return new Backbone(installation, database, await Broker.connect(installation));
    } catch (error) {
      await database.destroy();
      throw error;
    }
  }

  /** Makes the connections, and anything else given, injectable throughout a service. */
  module(...more: Provider[]): DynamicModule {
    const providers = [
      { provide: Installation, useValue: this.installation },
      { provide: Database, useValue: this.database },
      { provide: Broker, useValue: this.broker },
      ...more,
    ];
    return { module: BackboneModule, global: true, providers, exports: providers };
  }

  async close(): Promise<void> {
    await this.broker.close();
    await this.database.destroy();
  }
}
