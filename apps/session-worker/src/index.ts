import { join } from 'node:path';
import { startDecidingService } from '#bus';
import { takeLock, type Installation, type RunningService } from '#platform';
import { SessionWorkerModule } from './session-worker.module.js';

export async function startSessionWorker(installation: Installation): Promise<RunningService> {
  const { home, host } = installation.settings;
  takeLock(
    join(home, 'hosts', host, 'worker.lock'),
    (pid) =>
      `A session-worker for the host "${host}" is already running (pid ${pid}). Stop it, or set REPRISE_HOST to another name.`,
  );
  return startDecidingService('session', SessionWorkerModule, installation);
}
