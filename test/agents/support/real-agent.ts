import { existsSync, symlinkSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { startReprise } from '../../support/lifecycle.js';
import { writeFiles, type Files } from '../../support/sandbox.js';
import { CACHE_HOME, loopbackOnly } from './isolation.js';
import { startModelServer, type ToolUse } from './model-server.js';

/** How to point one real agent at a scripted model, and what its tools are called. */
export interface RealAgent {
  id: string;
  env(modelUrl: string): Record<string, string>;
  /** Files in its otherwise empty HOME. */
  home(modelUrl: string): Files;
  write(file: string, content: string): ToolUse;
  run(command: string): ToolUse;
}

function requireIsolation(): void {
  const hasNetwork = Object.values(networkInterfaces()).some((each) =>
    each?.some(({ internal }) => !internal),
  );
  if (!existsSync(CACHE_HOME) || (hasNetwork && loopbackOnly().length > 0)) {
    throw new Error(
      'Use `npm run test:agents`, which installs the agents and cuts them off from the network.',
    );
  }
}

/** A Reprise whose default agent is the pinned copy of a real one, and the model behind it. */
export async function startWithAgent(agent: RealAgent, config: object = {}) {
  requireIsolation();
  const model = await startModelServer();
  const reprise = await startReprise({
    env: agent.env(model.url),
    config: { defaultAgent: agent.id, stopGraceSeconds: 5, ...config },
    beforeStart({ home, sandbox }) {
      symlinkSync(join(CACHE_HOME, 'agents'), join(home, 'agents'));
      writeFiles(sandbox.env.HOME, agent.home(model.url));
    },
  });
  return { reprise, model };
}
