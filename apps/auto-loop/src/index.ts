import { startDecidingService, type Backbone } from '#bus';
import type { RunningService } from '#platform';
import { AutoLoopModule } from './auto-loop.module.js';

export const startAutoLoop = (backbone: Backbone): Promise<RunningService> =>
  startDecidingService('loop', AutoLoopModule, backbone);
