import { startDecidingService, type Backbone } from '#bus';
import { refuseOldGit, takeLock, workerLock, type RunningService } from '#platform';
import { SessionWorkerModule } from './session-worker.module.js';

export async function startSessionWorker(backbone: Backbone): Promise<RunningService> {
  const { home, host } = backbone.installation.settings;
  refuseOldGit();
  takeLock(
    workerLock(home, host),
    (pid) =>
      `A session-worker for the host "${host}" is already running (pid ${pid}). Stop it, or set REPRISE_HOST to another name.`,
  );
  return startDecidingService('session', SessionWorkerModule, backbone);
}
