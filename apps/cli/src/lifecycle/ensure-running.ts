import { ExplainedError, type Settings } from '#platform';
import { waitFor } from '../processes/wait-for.js';
import { findInstall, isReady, isRemote } from '../running/find-install.js';
import { liveRun } from '../running/run-record.js';
import { installedService } from '../system-service/find-manager.js';
import { startService } from './start-service.js';
import type { HomeOption } from '../terminal/home-option.js';
import { detach, howToStop, READY_TIMEOUT_MS } from './detach.js';
import { homeHolder } from './home-lock.js';
import { preflight } from './preflight.js';

async function startDetached(settings: Settings, options: HomeOption): Promise<void> {
  const service = options.demo ? undefined : await installedService(settings.home);
  if (!service) await preflight(settings, options);
  console.error(`Starting Reprise in the background. ${howToStop(options)}`);
  await (service ? startService(settings.home, service) : detach(settings.home, options));
}

/** The install that is ready on this home, started here unless it runs or is starting already. */
export async function ensureRunning(settings: Settings, options: HomeOption) {
  const { home } = settings;
  if (isRemote(settings)) return findInstall(settings);
  if (!liveRun(home))
    await startDetached(settings, options).catch((error: unknown) => {
      // Another command got there first, and its Reprise will do.
      if (!homeHolder(home)) throw error;
    });
  if (!(await waitFor(() => isReady(home), READY_TIMEOUT_MS)))
    throw new ExplainedError(`Reprise did not get ready on ${home}. \`reprise doctor\` may say why.`);
  return findInstall(settings);
}
