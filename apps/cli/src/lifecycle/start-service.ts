import { closeSync } from 'node:fs';
import { ExplainedError, isAlive } from '#platform';
import { openLog } from '../files/log-file.js';
import { READY_TIMEOUT_MS } from './detach.js';
import { homeHolder } from './home-lock.js';
import { waitFor } from '../processes/wait-for.js';
import { isReady } from '../running/find-install.js';
import type { Manager } from '../system-service/manager.js';
import { allowStart } from '../system-service/stay-down.js';

/** Resolves with its log once it is ready, however long an upgrade takes. */
export async function startService(home: string, manager: Manager): Promise<string> {
  // Made here, since the system would make it readable by all.
  const log = openLog(home, 'reprise');
  closeSync(log.descriptor);
  allowStart(home);
  await manager.start();

  await waitFor(() => homeHolder(home) !== undefined, READY_TIMEOUT_MS);
  const holder = homeHolder(home);
  if (holder) await waitFor(async () => !isAlive(holder) || isReady(home));
  if (holder && isAlive(holder)) return log.file;
  throw new ExplainedError(
    `The service did not start. From ${log.file}:\n${log.written() || '(nothing)'}\n` +
      'It keeps trying. Fix the cause and run `reprise service install` again, or run `reprise service uninstall`.',
  );
}
