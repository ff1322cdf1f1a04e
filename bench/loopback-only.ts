import { spawnSync } from 'node:child_process';

/** A prefix that runs a command in a network namespace with only loopback. Empty where none can be made. */
export function loopbackOnly(): string[] {
  const asUser = process.getuid?.() === 0 ? [] : ['--map-current-user', '--keep-caps'];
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
