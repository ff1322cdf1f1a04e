import { startDecidingService } from '#bus';
import type { Installation, RunningService } from '#platform';
import { AutoLoopModule } from './auto-loop.module.js';

export const startAutoLoop = (installation: Installation): Promise<RunningService> =>
  startDecidingService('loop', AutoLoopModule, installation);
