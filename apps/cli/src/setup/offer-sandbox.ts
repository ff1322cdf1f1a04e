import { join } from 'node:path';
import { createOnce, ExplainedError } from '#platform';
import { isInteractive } from '../terminal/terminal.js';
import { ensureInstalled } from './install-packages.js';
import { sandboxRequirements } from './requirements.js';

const isWorthAsking = () => isInteractive() && sandboxRequirements().some((each) => !each.find());

/** Reprise runs without the sandbox's programs, so they are never installed without asking, and a “no” is no failure. */
export async function offerSandbox(): Promise<void> {
  if (!isWorthAsking()) return;
  await ensureInstalled(sandboxRequirements(), 'The sandbox for agents').catch((error: unknown) => {
    if (!(error instanceof ExplainedError)) throw error;
    console.error(`${error.message}\nOnly the sandbox is affected.`);
  });
}

export async function offerSandboxOnce(home: string): Promise<void> {
  if (isWorthAsking() && createOnce(join(home, 'sandboxes', 'install.offered'), '')) await offerSandbox();
}
