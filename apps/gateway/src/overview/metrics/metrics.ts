import { Injectable } from '@nestjs/common';
import { Gauge, Registry } from 'prom-client';
import { Broker, consumerLag } from '#bus';
import { readGauges } from '#db';
import { sessionStatus } from '#events';
import { Requests } from '../../engine/requests.js';
import { Reads } from '../../core/handlers/reads.js';

type Sample = [value: number, labels?: Record<string, string>];

function gauge(registry: Registry, name: string, help: string, samples: Sample[]): void {
  const labelNames = Object.keys(samples[0]?.[1] ?? {});
  const metric = new Gauge({ name: `reprise_${name}`, help, labelNames, registers: [registry] });
  for (const [value, labels = {}] of samples) metric.set(labels, value);
}

@Injectable()
export class Metrics {
  constructor(
    private readonly broker: Broker,
    private readonly reads: Reads,
    private readonly requests: Requests,
  ) {}

  /** The gauges are read afresh, and describe the whole install whichever gateway is asked. */
  async scrape(): Promise<string> {
    const stored = await this.reads.get(readGauges);
    // A NATS that is away is the very time at which the rest is wanted.
    const consumers = await consumerLag(this.broker).catch(() => undefined);
    const turns = sessionStatus
      .exclude(['idle'])
      .options.map((status): Sample => [
        stored.turns.find((each) => each.status === status)?.count ?? 0,
        { status },
      ]);

    const registry = new Registry();
    registry.registerMetric(this.requests.durations);
    gauge(registry, 'log_position', 'The end of the log.', [[stored.position]]);
    gauge(registry, 'relay_lag_events', 'Events that are stored and not yet published.', [[stored.relayLag]]);
    gauge(registry, 'jetstream_up', 'Whether JetStream answers.', [[Number(consumers !== undefined)]]);
    if (consumers?.length)
      gauge(
        registry,
        'consumer_lag_requests',
        'Requests that are published and not yet answered.',
        consumers.map(({ service, lag }) => [lag, { service }]),
      );
    gauge(registry, 'turns', 'Sessions, by the status of the turn that they are at.', turns);
    gauge(registry, 'blocked_loops', 'Loops that need the owner.', [[stored.blockedLoops]]);
    gauge(registry, 'parked_requests', 'Requests that were set aside.', [[stored.parkedRequests]]);
    gauge(
      registry,
      'host_online',
      'Whether a host shows its heartbeat.',
      stored.hosts.map(({ id, online }) => [Number(online), { host: id }]),
    );
    return registry.metrics();
  }
}
