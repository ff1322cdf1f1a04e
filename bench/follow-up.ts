import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { adapterFolder, REAL_AGENTS } from '#agents';
import { hasAdapter, installAdapter } from '../apps/cli/src/setup/install-adapter.js';
import { CACHE_HOME } from './agent-cache.js';
import { rounded, type Benchmark } from './figure.js';
import { loopbackOnly } from './loopback-only.js';

const TARGET_MS = 25;
const ISOLATED = fileURLToPath(new URL('follow-up-isolated.js', import.meta.url));

async function installClaude(): Promise<string> {
  const claude = REAL_AGENTS.filter(hasAdapter).find(({ id }) => id === 'claude');
  if (!claude) throw new Error('Reprise has no adapter for Claude.');
  const folder = adapterFolder(CACHE_HOME, claude);
  if (!existsSync(folder)) await installAdapter(CACHE_HOME, claude);
  return join(folder, 'node_modules', '.bin', claude.adapter.program);
}

export const followUp: Benchmark = async () => {
  const adapter = await installClaude();
  const isolate = loopbackOnly();
  if (isolate.length === 0)
    console.error('No network namespace is available, so Claude can reach the network.');
  const { stdout } = await execa({
    stderr: 'inherit',
  })`${isolate} ${process.execPath} ${ISOLATED} ${adapter}`;
  const { ours, direct } = JSON.parse(stdout) as { ours: number; direct: number };
  return [
    {
      measure: 'Follow-up message to first text, real Claude adapter, median',
      reprise: `${rounded(ours)} ms`,
      baseline: `${rounded(direct)} ms`,
      result: `${rounded(ours - direct)} ms more`,
      target: `at most ${TARGET_MS} ms more`,
      isMet: ours - direct <= TARGET_MS,
    },
  ];
};
