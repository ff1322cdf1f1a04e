import { createInbox, headers, type Msg, type NatsConnection } from '@nats-io/transport-node';
import { subjects } from '#events';

const STORE_WITHIN_MS = 5000;
const NO_RESPONDERS = 503;

export interface Outgoing {
  subject: string;
  body: unknown;
  /** A stream drops a message whose id it has lately seen. */
  id?: string;
}

function headersOf({ id }: Outgoing) {
  if (id === undefined) return undefined;
  const all = headers();
  all.set('Nats-Msg-Id', id);
  return all;
}

function faultOf(acknowledgement: Msg): string | undefined {
  if (acknowledgement.headers?.code === NO_RESPONDERS) return 'No stream takes the message.';
  return acknowledgement.json<{ error?: { description: string } }>().error?.description;
}

/**
 * Resolves once JetStream has acknowledged every message. They share one inbox and one timer,
 * where the client's own `publish` makes a timer and a stack trace for each.
 */
export function storeMessages(connection: NatsConnection, messages: Outgoing[]): Promise<void> {
  if (messages.length === 0) return Promise.resolve();
  return new Promise((resolve, reject) => {
    const reply = createInbox(subjects.inboxPrefix);
    let missing = messages.length;
    const settle = (fault?: string) => {
      clearTimeout(deadline);
      acknowledgements.unsubscribe();
      if (fault === undefined) resolve();
      else reject(new Error(fault));
    };
    const acknowledgements = connection.subscribe(reply, {
      callback(error, acknowledgement) {
        const fault = error?.message ?? faultOf(acknowledgement);
        if (fault !== undefined || --missing === 0) settle(fault);
      },
    });
    const deadline = setTimeout(settle, STORE_WITHIN_MS, 'JetStream did not answer.');
    for (const message of messages)
      connection.publish(message.subject, JSON.stringify(message.body), {
        reply,
        headers: headersOf(message),
      });
  });
}
