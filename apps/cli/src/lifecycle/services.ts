import type { Installation, RunningService } from '#platform';

interface Service {
  summary: string;
  /** Loads the service only now, so that other commands start without it. */
  start(installation: Installation): Promise<RunningService>;
}

/** `up` starts them in this order and closes them in reverse, so agents always find their MCP tools. */
export const SERVICES = {
  gateway: {
    summary: 'serves the API and the dashboard',
    start: async (installation) => (await import('../../../gateway/src/index.js')).startGateway(installation),
  },
  'auto-loop': {
    summary: 'decides task and loop requests, and picks what each loop does next',
    start: async (installation) =>
      (await import('../../../auto-loop/src/index.js')).startAutoLoop(installation),
  },
  'session-worker': {
    summary: "decides session requests and runs this host's agents",
    start: async (installation) =>
      (await import('../../../session-worker/src/index.js')).startSessionWorker(installation),
  },
} satisfies Record<string, Service>;

export type ServiceName = keyof typeof SERVICES;
