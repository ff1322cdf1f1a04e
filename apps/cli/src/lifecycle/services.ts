import type { Backbone } from '#bus';
import type { Installation, RunningService } from '#platform';
import type { ServiceName } from '../running/service-name.js';
import type { Lifetime } from './lifetime.js';

interface Service {
  summary: string;
  /** Loads the service only now, so that other commands start without it. */
  start(backbone: Backbone): Promise<RunningService>;
}

const gateway = () => import('../../../gateway/src/index.js');
const autoLoop = () => import('../../../auto-loop/src/index.js');
const sessionWorker = () => import('../../../session-worker/src/index.js');

export const loadServices = (): Promise<unknown> => Promise.all([gateway(), autoLoop(), sessionWorker()]);

/** `up` starts them in this order and closes them in reverse, so agents always find their MCP tools. */
export const SERVICES = {
  gateway: {
    summary: 'serves the API and the dashboard',
    start: async (backbone) => (await gateway()).startGateway(backbone),
  },
  'auto-loop': {
    summary: 'decides task and loop requests, and picks what each loop does next',
    start: async (backbone) => (await autoLoop()).startAutoLoop(backbone),
  },
  'session-worker': {
    summary: "decides session requests and runs this host's agents",
    start: async (backbone) => (await sessionWorker()).startSessionWorker(backbone),
  },
} satisfies Record<ServiceName, Service>;

export async function keepBackbone(
  installation: Installation,
  service: string,
  lifetime: Lifetime,
): Promise<Backbone> {
  const backbone = await (await import('#bus')).Backbone.connect(installation, service);
  lifetime.defer(() => backbone.close());
  return backbone;
}
