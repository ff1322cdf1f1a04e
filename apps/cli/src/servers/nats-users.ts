import { join } from 'node:path';
import { subjects, type Service } from '#events';
import { keptSecret, type Config } from '#platform';

const SERVICES: Service[] = ['session', 'loop'];

export const natsPassword = (home: string, user: 'reprise' | 'publisher'): string =>
  keptSecret(join(home, 'secrets', `nats-${user}-password`));

/** The `users` of the server's configuration. */
export function natsUsers(home: string, { publisherRequests }: Config) {
  const allow = publisherRequests.flatMap((type) =>
    SERVICES.map((service) => subjects.request(service, type)),
  );
  return [
    { user: 'reprise', password: natsPassword(home, 'reprise') },
    {
      user: 'publisher',
      password: natsPassword(home, 'publisher'),
      permissions: {
        // NATS reads an empty allow list as no restriction.
        publish: allow.length > 0 ? { allow } : { deny: ['>'] },
        subscribe: { allow: [subjects.allEvents, '_INBOX.>'] },
      },
    },
  ];
}

/** The same server's URL, for an outside publisher. */
export const publisherUrlOf = (home: string, url: string): string =>
  `nats://publisher:${natsPassword(home, 'publisher')}@${new URL(url).host}`;
