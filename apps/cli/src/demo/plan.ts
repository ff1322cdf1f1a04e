import type { Scene } from './stage.js';

export const awaitingPlan: Scene = async (stage) =>
  stage.chat(
    await stage.workspace('Staged repair', 'edits', { checks: [{ name: 'Tests', command: 'node --test' }] }),
    'Repair the checkout in stages',
    'Get the checkout’s tests to pass. Show me a plan before you change anything.',
    'orchestrator',
  );
