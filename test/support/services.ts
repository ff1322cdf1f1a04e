import { vi } from 'vitest';
import { Backbone } from '#bus';
import { Installation, readConfig, readSettings, type RunningService } from '#platform';
import { SERVICES } from '../../apps/cli/src/lifecycle/services.js';
import { AnyReprise } from './any-reprise.js';
import type { InstallationOptions } from './installation.js';
import { forTheseTests, forThisTest } from './lifecycle.js';
import { takeOverProcess } from './take-over-process.js';

/** The three services, from source, in the test's own process. They start once, and nothing can kill them. */
class InProcessReprise extends AnyReprise {
  /** In the order in which they close. */
  private readonly running: RunningService[] = [];
  private releaseProcess?: () => void;

  async start(): Promise<void> {
    this.releaseProcess = takeOverProcess(this.env, (text) => (this.output += text));
    const servers = { databaseUrl: this.postgres.url, natsUrl: this.nats.url };
    const backbone = await Backbone.connect(new Installation(readSettings(), readConfig(this.home), servers));
    this.running.unshift(backbone);
    for (const service of Object.values(SERVICES)) this.running.unshift(await service.start(backbone));
    await this.healthy();
  }

  async healthy(): Promise<void> {
    await vi.waitUntil(() => this.isHealthy(), { timeout: 90_000 });
  }

  override async remove(): Promise<void> {
    try {
      for (const service of this.running) await service.close();
      // Only now, so that a service that fails to close cannot hand the tester's environment to an agent.
      this.releaseProcess?.();
    } finally {
      await super.remove();
    }
  }
}

/** The services for this test alone. */
export const startServices = (options: InstallationOptions = {}) =>
  forThisTest(new InProcessReprise(options));

/** The services for all tests of a file or a `describe`. Each test keeps to its own workspaces. */
export const sharedServices = (options: InstallationOptions = {}) =>
  forTheseTests(new InProcessReprise(options));
