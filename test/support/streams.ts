import { jetstream, jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { onTestFinished } from 'vitest';
import type { StoredEvent } from '#events';
import { natsOptions } from '#platform';

export const REQUESTS = 'REPRISE_REQUESTS';
export const EVENTS = 'REPRISE_EVENTS';

/** JetStream as its operator sees it, for the length of a test. */
export async function openStreams(natsUrl: string) {
  const nats = await connect({ ...natsOptions(natsUrl), maxReconnectAttempts: -1, reconnectTimeWait: 100 });
  onTestFinished(() => nats.close());
  const { streams } = await jetstreamManager(nats, { checkAPI: false });

  /** All that the events stream holds, in its order. */
  async function storedEvents(): Promise<StoredEvent[]> {
    const { state } = await streams.info(EVENTS);
    const stream = await jetstream(nats).streams.get(EVENTS);
    const numbers = Array.from(
      { length: state.messages && state.last_seq - state.first_seq + 1 },
      (_, index) => state.first_seq + index,
    );
    const messages = await Promise.all(numbers.map((seq) => stream.getMessage({ seq })));
    return messages.flatMap((message) => message?.json<StoredEvent>() ?? []);
  }

  return { nats, streams, storedEvents };
}
