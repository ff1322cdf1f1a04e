import type { Scene } from './stage.js';

/** It is not waited for, so a visitor sees it at work. */
export const runningLoop: Scene = async (stage) =>
  stage.loop(
    await stage.workspace('Fix the checkout', 'auto', {
      checks: [{ name: 'Tests', command: 'node --test' }],
      protectedPaths: ['test'],
    }),
    'Make the checkout’s five failing tests pass, without changing them.',
  );
