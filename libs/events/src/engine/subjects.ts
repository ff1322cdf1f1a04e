export type Service = 'session' | 'loop';

/** The subject of events that belong to no workspace. */
export const FLEET = 'fleet';

const REQUESTS = 'reprise.requests';

export const subjects = {
  allRequests: `${REQUESTS}.>`,
  outsideRequestsOf: (service: Service) => `${REQUESTS}.${service}.*`,
  gatewayRequestsOf: (service: Service) => `${REQUESTS}.${service}.*.>`,
  request: (service: Service, type: string) => `${REQUESTS}.${service}.${type}`,
  gatewayRequest: (service: Service, type: string) => `${REQUESTS}.${service}.${type}.gateway`,
  allEvents: 'reprise.events.>',
  event: (subject: string, type: string) => `reprise.events.${subject}.${type}`,
  deltas: 'reprise.deltas',
  hostQuery: (host: string, query: string) => `reprise.hosts.${host}.${query}`,
  health: (service: Service) => `reprise.health.${service}`,
  /** Replies between Reprise's own services stay out of `_INBOX`, which publishers may read. */
  inboxPrefix: 'reprise.inbox',
};
