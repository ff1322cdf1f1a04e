import { join } from 'node:path';
import { subjects, type Service } from '#events';
import { keptSecret, type Config } from '#platform';

const SERVICES: Service[] = ['session', 'loop'];

export const natsPassword = (home: string, user: 'reprise' | 'publisher'): string =>
  keptSecret(join(home, 'secrets', `nats-${user}-password`));

/**
 * The `accounts` of the server's configuration. Permissions alone cannot confine the publisher: the server
 * acknowledges a message on any reply subject that its sender names, `$JS.API.STREAM.PURGE.*` included.
 * In an account of its own, that acknowledgement reaches nothing of Reprise's.
 */
export function natsAccounts(home: string, { publisherRequests }: Config) {
  const requests = [...new Set(publisherRequests)].flatMap((type) =>
    SERVICES.map((service) => subjects.request(service, type)),
  );
  const readable = [subjects.allEvents, '_INBOX.>'];
  const permissions = {
    // NATS reads an empty allow list as no restriction.
    publish: requests.length > 0 ? { allow: requests } : { deny: ['>'] },
    subscribe: { allow: readable },
  };
  return {
    reprise: {
      jetstream: 'enabled',
      users: [{ user: 'reprise', password: natsPassword(home, 'reprise') }],
      exports: [...requests.map((service) => ({ service })), ...readable.map((stream) => ({ stream }))],
    },
    publisher: {
      users: [{ user: 'publisher', password: natsPassword(home, 'publisher'), permissions }],
      imports: [
        ...requests.map((subject) => ({ service: { account: 'reprise', subject } })),
        ...readable.map((subject) => ({ stream: { account: 'reprise', subject } })),
      ],
    },
  };
}

/** The same server's URL, for an outside publisher. */
export const publisherUrlOf = (home: string, url: string): string =>
  `nats://publisher:${natsPassword(home, 'publisher')}@${new URL(url).host}`;
