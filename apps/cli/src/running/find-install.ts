import { reachableHost, type Settings } from '#platform';
import { Api, Unreachable } from './api.js';
import { liveRun } from './run-record.js';

/** A gateway on this machine is reached directly, since a proxy at REPRISE_URL may not be up yet. */
export function localUrl(settings: Settings): string {
  const host = reachableHost(settings.bind);
  const isLoopback = ['127.0.0.1', '[::1]', 'localhost'].includes(host);
  return isLoopback ? `http://${host}:${settings.port}` : settings.internalUrl;
}

export const localApi = (settings: Settings): Api => new Api(localUrl(settings), settings);

export async function isReady(home: string): Promise<boolean> {
  const run = liveRun(home);
  return run !== undefined && (await localApi(run.settings).position()) !== null;
}

export const isRemote = ({ home, ownerToken }: Settings): boolean =>
  Boolean(process.env.REPRISE_URL && ownerToken) && !liveRun(home);

/** The install that runs on this home, or else the one that REPRISE_URL and REPRISE_OWNER_TOKEN name. */
export function findInstall(given: Settings): { settings: Settings; pid: number | null; api: Api } {
  const run = liveRun(given.home);
  if (run) return { settings: run.settings, pid: run.pid, api: localApi(run.settings) };
  if (isRemote(given)) return { settings: given, pid: null, api: new Api(given.internalUrl, given) };
  throw new Unreachable(`Reprise is not running on ${given.home}. Start it with \`reprise up\`.`);
}
