import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/** Each is described by the file of its name in this folder. */
export const AGENTS = ['claude', 'codex', 'opencode', 'gemini'];

/** The home into which they are installed, once for all runs. */
export const CACHE_HOME = fileURLToPath(
  new URL('../../../node_modules/.cache/reprise-agents', import.meta.url),
);

/** A prefix that runs a command in a network namespace with only loopback. Empty where none can be made. */
export function loopbackOnly() {
  const asUser = process.getuid() === 0 ? [] : ['--map-current-user', '--keep-caps'];
  const args = [
    '--net',
    ...asUser,
    'sh',
    '-c',
    'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"',
    'sh',
  ];
  return spawnSync('unshare', [...args, 'true']).status === 0 ? ['unshare', ...args] : [];
}
