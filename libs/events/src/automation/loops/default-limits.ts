import type { LoopLimits } from './views.js';

export const DEFAULT_LOOP_LIMITS: LoopLimits = {
  maxIterations: 100,
  maxHours: 24,
  maxCostUsd: null,
  maxTokens: null,
};
